//! JavaScript's regular expressions in the dialect of Python's `re`, for use with `re.ASCII`.

const SPACES: &str = r"\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";
const NOT_SPACES: &str = r"\x00-\x08\x0e-\x1f!-\x9f\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\U0010ffff";

/// Nothing for what `re` lacks: Unicode properties, and lookbehinds that may vary in length.
pub fn translate(pattern: &str) -> Option<String> {
    let mut out = String::new();
    let mut rest = pattern;
    let mut in_class = false;
    // For each open group, whether it is in a lookbehind.
    let mut groups = Vec::new();
    while let Some(letter) = take(&mut rest) {
        let looks_behind = groups.last() == Some(&true);
        match letter {
            '\\' => {
                let is_set = rest.starts_with(['d', 'D', 'w', 'W', 's', 'S']);
                out.push_str(&escape(&mut rest, in_class)?);
                if in_class && is_set && skip(&mut rest, "-") {
                    out.push_str(r"\-");
                }
            }
            ']' if in_class => {
                in_class = false;
                out.push(']');
            }
            '-' if in_class
                && (out.ends_with('-') || [r"\d", r"\w", r"\s"].iter().any(|class| rest.starts_with(class))) =>
            {
                out.push_str(r"\-");
            }
            '[' | '&' | '~' | '|' if in_class => out.extend(['\\', letter]),
            _ if in_class => out.push(letter),
            '[' if skip(&mut rest, "]") => out.push_str("(?!)"),
            '[' if skip(&mut rest, "^]") => out.push_str("(?s:.)"),
            '[' => {
                in_class = true;
                out.push('[');
            }
            '(' => {
                let opening =
                    ["?<=", "?<!", "?<", "?"].into_iter().find(|opening| skip(&mut rest, opening)).unwrap_or_default();
                groups.push(looks_behind || opening.len() == 3);
                out.extend(["(", if opening == "?<" { "?P<" } else { opening }]);
            }
            ')' => {
                groups.pop();
                out.push(')');
            }
            '*' | '+' | '?' | '{' | '|' if looks_behind => return None,
            '{' if rest.starts_with(',') => out.push_str(r"\{"),
            '.' => out.push_str(r"[^\n\r\u2028\u2029]"),
            '$' => out.push_str(r"\Z"),
            _ => out.push(letter),
        }
    }
    Some(out)
}

fn take(rest: &mut &str) -> Option<char> {
    let letter = rest.chars().next()?;
    *rest = &rest[letter.len_utf8()..];
    Some(letter)
}

fn skip(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn until<'a>(rest: &mut &'a str, end: char) -> Option<&'a str> {
    let (before, after) = rest.split_once(end)?;
    *rest = after;
    Some(before)
}

fn escape(rest: &mut &str, in_class: bool) -> Option<String> {
    let class = |members: &str| if in_class { members.to_owned() } else { format!("[{members}]") };
    let has_hex = |rest: &str, count| rest.bytes().take(count).filter(u8::is_ascii_hexdigit).count() == count;
    Some(match take(rest)? {
        'p' | 'P' if rest.starts_with('{') => return None,
        's' => class(SPACES),
        'S' => class(NOT_SPACES),
        'k' if skip(rest, "<") => format!("(?P={})", until(rest, '>')?),
        'u' if skip(rest, "{") => format!(r"\U{:0>8}", until(rest, '}')?),
        'u' if has_hex(rest, 4) => r"\u".into(),
        'x' if has_hex(rest, 2) => r"\x".into(),
        'c' => format!(r"\x{:02x}", u32::from(take(rest)?) % 32),
        letter if letter.is_ascii_alphabetic() && !"bBdDwWfnrtv".contains(letter) => letter.into(),
        letter => format!("\\{letter}"),
    })
}
