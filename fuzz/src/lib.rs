//! What the targets share. An input is text in parts, with a NUL between them, as seeds.ts writes it.

pub mod marker;
pub mod valid_schema;

use serde_json::Value;

pub fn parts<const N: usize>(input: &[u8]) -> Option<[&str; N]> {
    Vec::from_iter(str::from_utf8(input).ok()?.splitn(N, '\0')).try_into().ok()
}

pub fn assert_json(text: &str) {
    if let Err(error) = serde_json::from_str::<Value>(text) {
        assert!(error.to_string().starts_with("recursion limit"), "{error}:\n{text}");
    }
}
