//! Holds a custom scalar's value to its bounds. npm/runtime/shape/bounds.ts does the same on each call.

use std::cmp::Ordering;

use serde_json::Value;

use crate::ir::Bounds;

const MAX_LENGTH: usize = 100;

pub fn is_within(bounds: &Bounds, value: &Value) -> bool {
    let text = value.as_f64().map(|number| number.to_string());
    let Some(text) = text.as_deref().or(value.as_str().filter(|text| is_decimal(text))) else { return false };
    let against = |bound: f64| compare(text, &bound.to_string());
    bounds.minimum.is_none_or(|it| against(it).is_ge()) && bounds.maximum.is_none_or(|it| against(it).is_le())
}

fn is_decimal(text: &str) -> bool {
    let (whole, fraction) = parts(text);
    let are_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.len() <= MAX_LENGTH && are_digits(whole) && are_digits(fraction) && (whole == "0" || !whole.starts_with('0'))
}

fn parts(text: &str) -> (&str, &str) {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    unsigned.split_once('.').unwrap_or((unsigned, "0"))
}

fn compare(this: &str, that: &str) -> Ordering {
    fn size(text: &str) -> (usize, &str, &str) {
        let (whole, fraction) = parts(text);
        (whole.len(), whole, fraction.trim_end_matches('0'))
    }
    let is_negative = |text: &str| text.starts_with('-') && size(text) != size("0");
    match (is_negative(this), is_negative(that)) {
        (false, false) => size(this).cmp(&size(that)),
        (true, true) => size(that).cmp(&size(this)),
        (this, that) => that.cmp(&this),
    }
}
