//! Text as Python literals. Nothing in a literal can end it, or hide from a reader.

use std::fmt::Write;

use crate::emit::json::Json;

fn is_hidden(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

fn push_escaped(out: &mut String, letter: char) {
    match letter {
        '\\' => out.push_str("\\\\"),
        '\n' => out.push_str("\\n"),
        _ if is_hidden(letter) => _ = write!(out, "\\u{:04x}", u32::from(letter)),
        _ => out.push(letter),
    }
}

fn quoted(text: &str, quote: char) -> String {
    let mut out = String::from(quote);
    for letter in text.chars() {
        if letter == quote {
            out.push('\\');
        }
        push_escaped(&mut out, letter);
    }
    out.push(quote);
    out
}

pub fn string(text: &str) -> String {
    quoted(text, '"')
}

pub fn strings<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> String {
    texts.into_iter().map(|text| string(text.as_ref())).collect::<Vec<_>>().join(", ")
}

/// JSON stays text until it is used: Python compiles a string far faster than a dict, and at any depth.
pub fn json(value: &Json) -> String {
    quoted(&value.compact(), '\'')
}

/// In triple quotes, with `indent` before each line but the first.
pub fn block(text: &str, indent: &str) -> String {
    let mut out = String::from("\"\"\"");
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match (letter, letters.peek()) {
            ('\n', Some('\n')) => out.push('\n'),
            ('\n', _) => out.extend(["\n", indent]),
            ('"', None | Some('"')) => out.push_str("\\\""),
            // Editors and hooks trim the ends of lines.
            (' ', Some('\n')) => out.push_str("\\x20"),
            _ => push_escaped(&mut out, letter),
        }
    }
    out + "\"\"\""
}

/// A line or more of a class's body, or nothing.
pub fn docstring(text: Option<&str>) -> String {
    text.map(|text| format!("    {}\n", block(text, "    "))).unwrap_or_default()
}
