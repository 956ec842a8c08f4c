//! What a string token means. The reader has checked its form.

use crate::ast::Text;

/// The character of the escape that starts `text`, and that escape's length.
pub fn escape(text: &str) -> Option<(char, usize)> {
    let hex = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    if let Some(braced) = text.strip_prefix("\\u{") {
        let digits = &braced[..braced.bytes().take(9).position(|byte| byte == b'}')?];
        return Some((char::from_u32(hex(digits)?)?, digits.len() + 4));
    }
    let unit = |at: usize| Some(hex(text.get(at..at + 6)?.strip_prefix("\\u")?)? as u16);
    if let Some(first) = unit(0) {
        let character = char::decode_utf16([first].into_iter().chain(unit(6))).next()?.ok()?;
        return Some((character, 6 * character.len_utf16()));
    }
    let index = "\"\\/bfnrt".find(text[1..].chars().next()?)?;
    Some((b"\"\\/\x08\x0c\n\r\t"[index].into(), 2))
}

pub fn value(token: &str) -> String {
    if token.starts_with("\"\"\"") {
        return block(&token[3..token.len() - 3]);
    }
    let (mut value, mut rest) = (String::with_capacity(token.len()), &token[1..token.len() - 1]);
    while let Some(at) = rest.find('\\') {
        let (character, length) = escape(&rest[at..]).unwrap_or(('\\', 1));
        value.push_str(&rest[..at]);
        value.push(character);
        rest = &rest[at + length..];
    }
    value + rest
}

fn block(written: &str) -> String {
    if written.contains('\r') {
        return block(&written.replace("\r\n", "\n").replace('\r', "\n"));
    }
    let indent = |line: &str| line.bytes().position(|byte| byte != b' ' && byte != b'\t');
    let lines = Vec::from_iter(written.split('\n'));
    let common = lines.iter().skip(1).filter_map(|line| indent(line)).min().unwrap_or(0);
    let is_written = |line: &&str| indent(line).is_some();
    let (Some(first), Some(last)) = (lines.iter().position(is_written), lines.iter().rposition(is_written)) else {
        return String::new();
    };
    let mut value = String::with_capacity(written.len());
    for (index, line) in lines.iter().enumerate().take(last + 1).skip(first) {
        value.push_str(if index == 0 { line } else { line.get(common..).unwrap_or_default() });
        value.push('\n');
    }
    value.pop();
    if value.contains('\\') { value.replace("\\\"\"\"", "\"\"\"") } else { value }
}

/// A blank one counts as none, as in npm/engine/values.ts.
pub fn description(token: Option<&str>) -> Option<Text> {
    let value = value(token?);
    Some(trimmed(&value)).filter(|text| !text.is_empty()).map(Into::into)
}

/// By JavaScript's idea of a space, which differs from Rust's in two characters.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|character: char| character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}'))
}
