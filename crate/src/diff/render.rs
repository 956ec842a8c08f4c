//! Changes as text, Markdown or JSON. A contract's text stays text in each.

use std::fmt::Write;

use serde::Deserialize;
use serde_json::json;

use super::{Change, Level};

/// GitHub refuses a comment over 65,536 characters.
const MAX_MARKDOWN_BYTES: usize = 60_000;

const SECTIONS: [(Level, &str); 3] =
    [(Level::Breaking, "Breaking"), (Level::Review, "To review"), (Level::Safe, "Safe")];

#[derive(Clone, Copy, Deserialize)]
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
    let sections = sections.into_iter().filter(|(_, changes)| !changes.is_empty());
    match format {
        Format::Json => format!("{:#}\n", json!({ "breaking": is_breaking, "changes": changes })),
        Format::Text => {
            sections.map(|(title, changes)| text_section(title, &changes)).chain([summary + "\n"]).collect()
        }
        Format::Markdown => sections.fold(format!("## MCP contract\n\n{summary}\n"), |out, (title, changes)| {
            markdown_section(out, title, &changes)
        }),
    }
}

fn text_section(title: &str, changes: &[&Change]) -> String {
    let line = |Change { tool, path, message, .. }: &&Change| {
        let line = format!("{tool}{}{path}: {message}", if path.is_empty() { "" } else { " " });
        format!("  {}\n", line.replace(char::is_control, " "))
    };
    format!("{title}\n{}\n", changes.iter().map(line).collect::<String>())
}

fn markdown_section(mut out: String, title: &str, changes: &[&Change]) -> String {
    _ = write!(out, "\n### {title}\n\n| Tool | Where | Change |\n|---|---|---|\n");
    for (index, Change { tool, path, message, .. }) in changes.iter().enumerate() {
        let row = format!("| {} | {} | {} |\n", code(tool), code(path), code(&message.replace('`', "")));
        if out.len() + row.len() > MAX_MARKDOWN_BYTES {
            _ = writeln!(out, "\n{} more do not fit a comment. The text format lists them all.", changes.len() - index);
            break;
        }
        out.push_str(&row);
    }
    out
}

/// In a code span, no link, image, mention or HTML takes effect.
fn code(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    // A backslash before a bar would undo the bar's escape.
    format!("`{}`", text.replace('`', "'").replace(char::is_control, " ").replace("\\|", "\\ |").replace('|', "\\|"))
}
