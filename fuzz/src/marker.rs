//! GraphQL allows the marker only in strings and comments, so in generated code it may stand nowhere else.

const MARKER: char = '§';

/// A comment or a string.
pub struct Span {
    open: &'static str,
    /// Any of these ends it.
    ends: &'static [&'static str],
    has_escapes: bool,
}

const fn comment(open: &'static str, ends: &'static [&'static str]) -> Span {
    Span { open, ends, has_escapes: false }
}

const fn string(open: &'static str, ends: &'static [&'static str]) -> Span {
    Span { open, ends, has_escapes: true }
}

pub const TYPESCRIPT: &[Span] = &[
    comment("//", &["\n", "\r", "\u{2028}", "\u{2029}"]),
    comment("/*", &["*/"]),
    string("'", &["'", "\n", "\r"]),
    string("\"", &["\"", "\n", "\r"]),
    string("`", &["`", "${"]),
];

pub const PYTHON: &[Span] = &[
    comment("#", &["\n", "\r"]),
    string("\"\"\"", &["\"\"\""]),
    string("'", &["'", "\n", "\r"]),
    string("\"", &["\"", "\n", "\r"]),
];

pub fn assert_stays_text(code: &str, language: &[Span]) {
    let mut letters = code.chars();
    let mut inside: Option<&Span> = None;
    while let rest = letters.as_str()
        && let Some(letter) = letters.next()
    {
        if let Some(span) = inside {
            if let Some(after) = span.ends.iter().find_map(|end| rest.strip_prefix(end)) {
                (inside, letters) = (None, after.chars());
            } else if span.has_escapes && letter == '\\' {
                letters.next();
            }
        } else if let Some(span) = language.iter().find(|span| rest.starts_with(span.open)) {
            (inside, letters) = (Some(span), rest[span.open.len()..].chars());
        } else {
            assert!(letter != MARKER, "text became code at byte {}:\n{code}", code.len() - rest.len());
        }
    }
    assert!(inside.is_none(), "a string or a comment never ends:\n{code}");
}

pub fn assert_opens_no_tag(html: &str) {
    assert!(!html.contains(&format!("<{MARKER}")), "text became a tag:\n{html}");
}
