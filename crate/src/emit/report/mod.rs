//! One HTML page: what each tool costs a model, the findings, and every tool as the model sees it.
//!
//! The tools go into the page as data, and report.js shows each as text when it is opened.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::catalog::{Catalog, Entry};
use super::json::Json;
use super::listing;
use crate::ast::OperationType;
use crate::diagnostic::{Diagnostic, Kind};

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");

/// A rough rule for JSON. Each model's tokenizer differs.
const BYTES_PER_TOKEN: usize = 4;

/// A longer finding is folded.
const MAX_OPEN_FINDING: usize = 400;

struct Row<'c, 'p> {
    entry: &'c Entry<'p>,
    listed: String,
    input: usize,
    output: usize,
}

pub fn report(catalog: &Catalog, diagnostics: &[Diagnostic]) -> String {
    let row = |(entry, tool)| {
        let listed = listing::tool(catalog, entry, tool);
        let [input, output] = ["inputSchema", "outputSchema"].map(|key| listed.get(key).map_or(0, Json::size));
        Row { entry, listed: listed.compact(), input, output }
    };
    let mut rows: Vec<Row> = catalog.tools().map(row).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.listed.len()));
    let findings: Vec<&Diagnostic> = diagnostics.iter().filter(|it| it.kind != Kind::Exposed).collect();

    let total: usize = rows.iter().map(|row| row.listed.len()).sum();
    let without_outputs = total - rows.iter().map(|row| row.output).sum::<usize>();
    let mutations = rows.iter().filter(|row| row.entry.operation.operation_type == OperationType::Mutation).count();
    let figures = [
        (rows.len().to_string(), format!("tools, of which {mutations} write")),
        (size(total), "for the whole list".into()),
        (format!("≈ {}", grouped(without_outputs / BYTES_PER_TOKEN)), "tokens without output schemas".into()),
        (findings.len().to_string(), "findings".into()),
    ];
    let figures: String = figures.iter().map(|(value, label)| format!("<div><b>{value}</b>{label}</div>")).collect();
    let largest = rows.first().map_or(1, |row| row.listed.len());
    format!(
        include_str!("report.html"),
        script_hash = BASE64_STANDARD.encode(Sha256::digest(SCRIPT)),
        style = STYLE,
        script = SCRIPT,
        figures = figures,
        findings = findings_html(&findings),
        tools = rows.iter().map(|row| tool_html(row, largest)).collect::<String>(),
    )
}

fn findings_html(findings: &[&Diagnostic]) -> String {
    if findings.is_empty() {
        return "<p class=\"quiet\">Nothing to report.</p>".into();
    }
    let mut sorted = findings.to_vec();
    sorted.sort_by_key(|finding| finding.kind);
    let mut out = String::new();
    for group in sorted.chunk_by(|a, b| a.kind == b.kind) {
        let open =
            if group.iter().map(|it| it.message.len()).sum::<usize>() <= MAX_OPEN_FINDING { " open" } else { "" };
        let count = if group.len() > 1 { format!(" × {}", group.len()) } else { String::new() };
        let (kind, help) = (group[0].kind.name(), prose(&group[0].help));
        _ = write!(
            out,
            "<details class=\"finding\"{open}><summary><b>{kind}{count}</b> <span class=\"quiet\">{help}</span></summary>"
        );
        group.iter().for_each(|finding| _ = write!(out, "<p>{}</p>", prose(&finding.message)));
        out.push_str("</details>\n");
    }
    out
}

fn tool_html(Row { entry, listed, input, output }: &Row, largest: usize) -> String {
    let operation = entry.operation;
    let parts = [("words", listed.len() - input - output), ("input", *input), ("output", *output)];
    let bar: String = parts
        .iter()
        .map(|(class, bytes)| {
            format!(
                "<i class=\"{class}\" style=\"width:{:.2}%\" title=\"{class}: {}\"></i>",
                percent(*bytes, largest),
                size(*bytes)
            )
        })
        .collect();
    let tags = [
        (operation.operation_type == OperationType::Mutation, "writes"),
        (entry.is_cut(), "cut"),
        (operation.description.is_none(), "undescribed"),
    ];
    let tags: String =
        tags.iter().filter(|(applies, _)| *applies).map(|(_, tag)| format!("<em class=\"{tag}\">{tag}</em>")).collect();
    format!(
        "<details class=\"tool\"><summary><span class=\"name\"><code>{}</code>{tags}</span><span class=\"bar\">{bar}</span><span class=\"size\">{}</span></summary>\
         <p>{}</p><script type=\"application/json\">{}</script></details>\n",
        escape(&operation.tool_name),
        size(listed.len()),
        escape(operation.description.as_deref().unwrap_or_default()),
        listed.replace('<', "\\u003c"),
    )
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

fn size(bytes: usize) -> String {
    match bytes {
        0..1000 => format!("{bytes} B"),
        1000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A diagnostic's text, with what it quotes in backticks as code.
fn prose(text: &str) -> String {
    let part = |(index, part)| if index % 2 == 1 { format!("<code>{}</code>", escape(part)) } else { escape(part) };
    text.split('`').enumerate().map(part).collect()
}
