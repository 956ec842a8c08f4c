//! The source line of a diagnostic, with the span marked.

use unicode_width::UnicodeWidthStr;

use crate::hidden::is_hidden;

/// How many characters are shown before the span's start, and how many from it on.
const MAX_BEFORE: usize = 60;
const MAX_AFTER: usize = 80;

const TAB: &str = "    ";
const ELLIPSIS: &str = "...";

/// A line of source, split where a diagnostic points.
pub struct SourceLine {
    pub before: String,
    pub after: String,
}

impl SourceLine {
    /// Three lines, each of which starts with a line break.
    pub(super) fn excerpt(&self, number: u32) -> String {
        let before = match self.before.char_indices().nth_back(MAX_BEFORE) {
            Some((at, dropped)) => format!("{ELLIPSIS}{}", printable(&self.before[at + dropped.len_utf8()..])),
            None => printable(&self.before),
        };
        let after = self.after.trim_end();
        let (after, ellipsis) =
            after.char_indices().nth(MAX_AFTER).map_or((after, ""), |(at, _)| (&after[..at], ELLIPSIS));
        let marks = "^".repeat(printable(&after[..span_length(after)]).width().max(1));
        let (gutter, indent) = (" ".repeat(number.to_string().len()), " ".repeat(before.width()));
        format!("\n  {gutter} |\n  {number} | {before}{}{ellipsis}\n  {gutter} | {indent}{marks}", printable(after))
    }
}

fn printable(text: &str) -> String {
    text.replace('\t', TAB).replace(is_hidden, "\u{FFFD}")
}

/// The head of the node that `source` starts with: `query Name`, `... on Type`, `@name`, `alias: name`, `$name: Type`
/// or `name: value`. Nodes carry only their start, so that a run with no diagnostic pays nothing for their ends.
fn span_length(source: &str) -> usize {
    let rest = match source.strip_prefix("...").map(str::trim_start) {
        Some(spread) => skip_name(spread.strip_prefix("on ").map_or(spread, str::trim_start)),
        None => {
            let rest = skip_name(source);
            let is_keyword =
                ["query", "mutation", "subscription", "fragment"].contains(&&source[..source.len() - rest.len()]);
            match rest.trim_start().strip_prefix(':') {
                Some(value) => skip_value(value.trim_start()),
                None if is_keyword => skip_name(rest.trim_start()),
                None => rest,
            }
        }
    };
    source[..source.len() - rest.len()].trim_end().len()
}

fn skip_name(source: &str) -> &str {
    source
        .trim_start_matches(['$', '@'])
        .trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_')
}

/// Skips a value or a type, or as much of it as is on the line.
fn skip_value(source: &str) -> &str {
    let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
    for (at, letter) in source.char_indices() {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => in_string = !in_string,
            _ if in_string => {}
            '[' => depth += 1,
            '{' if depth > 0 || at == 0 => depth += 1,
            ']' | '}' if depth > 0 => depth -= 1,
            _ if depth == 0 && !(letter.is_ascii_alphanumeric() || "_$!+-.".contains(letter)) => return &source[at..],
            _ => {}
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::span_length;

    #[test]
    fn a_span_is_the_head_of_its_node() {
        for (span, rest) in [
            ("name", "(id: 1) { id }"),
            ("alias: name", "{ id }"),
            ("query getUser", "($id: ID)"),
            ("query", " { id }"),
            ("fragment Parts", " on User"),
            ("...Parts", " @skip(if: true)"),
            ("...only", " }"),
            ("... on User", " { id }"),
            ("@mcpTol", "(name: \"a\")"),
            ("$ids: [[ID!]]!", " = []"),
            ("first: -1.5e+3", ", last: 2)"),
            ("text: \"a \\\" ) b\"", ")"),
            ("where: { a: [\"}\", { b: $c }] }", "})"),
            ("where: {", ""),
            ("", "{ id }"),
        ] {
            assert_eq!(span_length(&format!("{span}{rest}")), span.len(), "{span}{rest}");
        }
    }
}
