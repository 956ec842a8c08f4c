//! Reads a path such as `results[].title`. Its names are only ever looked up, never printed into a query.

use crate::limits::MAX_PATH_LENGTH;

/// A field, or a member of a union or an interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<'t> {
    pub name: &'t str,
    /// How many `[]` follow the name.
    pub lists: usize,
}

/// A last `*` adds no step, since a path that ends at an object means its default anyway. An `Err` is for the caller.
pub fn read_path(text: &str) -> Result<Vec<Step<'_>>, String> {
    if text.len() > MAX_PATH_LENGTH {
        return Err(format!("a path may have at most {MAX_PATH_LENGTH} characters"));
    }
    // The root field's own list has no name.
    let text = text.trim();
    let text = text.strip_prefix("[].").unwrap_or(text);
    if text == "*" {
        return Ok(Vec::new());
    }
    let steps: Option<Vec<Step>> = text.strip_suffix(".*").unwrap_or(text).split('.').map(read_step).collect();
    steps.ok_or_else(|| {
        "expected one path of names joined by dots, as in `results[].title`, with no arguments or braces".into()
    })
}

fn read_step(text: &str) -> Option<Step<'_>> {
    let name = text.trim_end_matches("[]");
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_name.then_some(Step { name, lists: (text.len() - name.len()) / 2 })
}
