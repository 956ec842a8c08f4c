//! Text as Python literals. Nothing in a literal can end it, or hide from a reader.

use std::fmt::Write;

use crate::emit::json::Json;
use crate::hidden::is_hidden;

fn push_escaped(out: &mut String, letter: char) {
    match letter {
        '\\' => out.push_str("\\\\"),
        '\n' => out.push_str("\\n"),
        _ if !is_hidden(letter) => out.push(letter),
        ..='\u{ffff}' => _ = write!(out, "\\u{:04x}", u32::from(letter)),
        _ => _ = write!(out, "\\U{:08x}", u32::from(letter)),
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

/// Literals that Python joins, as an argument or an entry that is indented once.
fn joined(literals: Vec<String>) -> String {
    match &literals[..] {
        [only] => only.clone(),
        _ => format!("(\n{}    )", literals.iter().flat_map(|literal| ["        ", literal, "\n"]).collect::<String>()),
    }
}

/// With a literal for each line, so that a diff shows the one that changed.
pub fn lines(text: &str) -> String {
    if text.is_empty() { string(text) } else { joined(text.split_inclusive('\n').map(string).collect()) }
}

/// As `json`, with a literal for each property at any depth.
pub fn schema(value: &Json) -> String {
    let text = value.compact();
    // For each open bracket, whether it holds properties.
    let mut open = Vec::new();
    let (mut literals, mut start, mut indent) = (Vec::new(), 0, 0);
    let (mut is_in_string, mut is_escaped) = (false, false);
    for (at, byte) in text.bytes().enumerate() {
        let end = match byte {
            _ if is_in_string => {
                (is_in_string, is_escaped) = (is_escaped || byte != b'"', !is_escaped && byte == b'\\');
                None
            }
            b'"' => {
                is_in_string = true;
                None
            }
            b'{' | b'[' => {
                let is_key_of_schema = open.last() != Some(&true) && text[..at].ends_with("\"properties\":");
                open.push(is_key_of_schema && !text[at..].starts_with("{}"));
                (open.last() == Some(&true)).then_some(at + 1)
            }
            b',' => (open.last() == Some(&true)).then_some(at + 1),
            b'}' | b']' => (open.pop() == Some(true)).then_some(at),
            _ => None,
        };
        if let Some(end) = end {
            literals.push("  ".repeat(indent) + &quoted(&text[start..end], '\''));
            (start, indent) = (end, open.iter().filter(|holds_properties| **holds_properties).count());
        }
    }
    literals.push(quoted(&text[start..], '\''));
    joined(literals)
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
