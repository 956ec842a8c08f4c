//! Changes as text, Markdown or JSON. A contract's text stays text in each.

use std::fmt::Write;

use serde::Deserialize;
use serde_json::json;

use super::{Change, Level};
use crate::hidden::is_hidden;

/// GitHub refuses a comment over 65,536 characters.
const MAX_MARKDOWN_BYTES: usize = 60_000;

const SECTIONS: [(Level, &str); 3] =
    [(Level::Breaking, "Breaking"), (Level::Review, "To review"), (Level::Safe, "Safe")];

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Markdown,
    Json,
}

pub fn render(changes: &[Change], format: Format) -> String {
    let sections =
        SECTIONS.map(|(level, title)| (title, changes.iter().filter(|it| it.level == level).collect::<Vec<_>>()));
    let summary = match sections.each_ref().map(|(_, changes)| changes.len()) {
        [0, 0, 0] => "No changes.".to_owned(),
        [breaking, review, safe] => format!("{breaking} breaking, {review} to review, {safe} safe."),
    };
    let is_breaking = !sections[0].1.is_empty();
    let sections = Vec::from_iter(sections.into_iter().filter(|(_, changes)| !changes.is_empty()));
    match format {
        Format::Json => format!("{:#}\n", json!({ "breaking": is_breaking, "changes": changes })),
        Format::Text => {
            sections.iter().map(|(title, changes)| text_section(title, changes)).chain([summary + "\n"]).collect()
        }
        Format::Markdown => {
            let mut out = format!("## MCP contract\n\n{summary}\n");
            for (index, (title, changes)) in sections.iter().enumerate() {
                let share = MAX_MARKDOWN_BYTES.saturating_sub(out.len()) / (sections.len() - index);
                out += &markdown_section(title, changes, share);
            }
            out
        }
    }
}

fn place(Change { tool, path, .. }: &Change) -> String {
    visible(format!("{tool} {path}").trim())
}

fn text_section(title: &str, changes: &[&Change]) -> String {
    let line = |change: &&Change| format!("  {}: {}\n", place(change), visible(&change.message));
    format!("{title}\n{}\n", changes.iter().map(line).collect::<String>())
}

fn markdown_section(title: &str, changes: &[&Change], max_bytes: usize) -> String {
    let mut out = format!("\n### {title}\n\n");
    let mut left_out = 0;
    for change in changes {
        // Only these characters cannot start a link, an image, a mention, an emoji or HTML.
        let is_plain = change.message.chars().all(|it| it.is_ascii_alphabetic() || matches!(it, ' ' | ','));
        let message = if is_plain { change.message.clone() } else { code(&visible(&change.message)) };
        let line = format!("- {}: {message}\n", code(&place(change)));
        if out.len() + line.len() > max_bytes {
            left_out += 1;
        } else {
            out += &line;
        }
    }
    if left_out > 0 {
        _ = writeln!(out, "- {left_out} more, too long for a comment. The text format lists them all.");
    }
    out
}

/// A code span, in which nothing takes effect. Its fence is longer than any run of backticks in the text.
fn code(text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or_default();
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}

fn visible(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars() {
        if is_hidden(character) {
            out.extend(character.escape_unicode());
        } else {
            out.push(character);
        }
    }
    out
}
