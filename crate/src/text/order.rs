//! The order in which GraphQL Code Generator gives a schema's names: by their bytes, but numbers by their values.

use std::cmp::Ordering;

pub fn compare(this: &str, that: &str) -> Ordering {
    let (mut this, mut that) = (this.as_bytes(), that.as_bytes());
    while let (Some(mine), Some(theirs)) = (this.first(), that.first()) {
        let are_numbers = mine.is_ascii_digit() && theirs.is_ascii_digit();
        let (my_length, their_length) = if are_numbers { (digits(this), digits(that)) } else { (1, 1) };
        let order = match are_numbers {
            true => (my_length, &this[..my_length]).cmp(&(their_length, &that[..their_length])),
            false => mine.cmp(theirs),
        };
        if order.is_ne() {
            return order;
        }
        (this, that) = (&this[my_length..], &that[their_length..]);
    }
    this.len().cmp(&that.len())
}

/// A leading zero is a number of its own.
fn digits(text: &[u8]) -> usize {
    if text.starts_with(b"0") { 1 } else { text.iter().take_while(|byte| byte.is_ascii_digit()).count() }
}
