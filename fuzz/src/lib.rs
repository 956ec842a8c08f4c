//! What the targets share. An input is text in parts, with a NUL between them, as seeds.ts writes it.

pub mod marker;
pub mod valid_schema;

use std::panic::{self, UnwindSafe};

use serde_json::Value;

pub fn parts<const N: usize>(input: &[u8]) -> Option<[&str; N]> {
    Vec::from_iter(str::from_utf8(input).ok()?.splitn(N, '\0')).try_into().ok()
}

/// graphql-parser's own panics are not on the plugin's path, and libFuzzer's hook would abort on them.
pub fn parsed<T, E>(parse: impl FnOnce() -> Result<T, E> + UnwindSafe) -> Option<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(parse);
    panic::set_hook(hook);
    result.ok()?.ok()
}

pub fn assert_json(text: &str) {
    if let Err(error) = serde_json::from_str::<Value>(text) {
        assert!(error.to_string().starts_with("recursion limit"), "{error}:\n{text}");
    }
}
