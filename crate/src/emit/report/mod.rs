//! One HTML page: what each tool costs a model, the findings, and every tool as the model sees it.
//!
//! The tools go into the page as data, and report.js shows each as text when it is opened.

mod findings;
mod text;
mod verdicts;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use self::findings::Findings;
use self::text::{counted, escape, grouped, rough, size};
use super::catalog::{Catalog, Entry};
use super::json::Json;
use super::json_schema::top_level_reference;
use super::listing;
use crate::ast::OperationType;
use crate::diagnostic::Diagnostic;

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");

/// A rough rule for JSON. Each model's tokenizer differs.
const BYTES_PER_TOKEN: usize = 4;

struct Row<'c, 'p> {
    entry: &'c Entry<'p>,
    listed: String,
    input: usize,
    output: usize,
}

impl Row<'_, '_> {
    fn writes(&self) -> bool {
        self.entry.operation.operation_type == OperationType::Mutation
    }
}

#[inline(never)]
pub fn report(catalog: &Catalog, diagnostics: &[Diagnostic]) -> String {
    let row = |(entry, tool)| {
        let listed = listing::tool(catalog, entry, tool);
        let [input, output] = ["inputSchema", "outputSchema"].map(|key| listed.get(key).map_or(0, Json::size));
        Row { entry, listed: listed.compact(), input, output }
    };
    let mut rows: Vec<Row> = catalog.tools().map(row).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.listed.len()));
    let findings = Findings::new(diagnostics);
    let largest = rows.first().map_or(1, |row| row.listed.len());
    format!(
        include_str!("report.html"),
        script_hash = BASE64_STANDARD.encode(Sha256::digest(SCRIPT)),
        style = STYLE,
        script = SCRIPT,
        figures = figures_html(&rows, &findings),
        findings = findings.html(&rows.iter().map(|row| row.entry.operation.tool_name.as_str()).collect()),
        tools = rows.iter().map(|row| tool_html(row, largest)).collect::<String>(),
    )
}

fn figures_html(rows: &[Row], findings: &Findings) -> String {
    let total: usize = rows.iter().map(|row| row.listed.len()).sum();
    let outputs: usize = rows.iter().map(|row| row.output).sum();
    let mutations = rows.iter().filter(|row| row.writes()).count();
    let queries = counted(rows.len() - mutations, "query", "queries");
    let tokens = |bytes| grouped(rough(bytes / BYTES_PER_TOKEN));
    let figures = [
        (counted(rows.len(), "tool", "tools"), format!("{queries}, {}", counted(mutations, "mutation", "mutations"))),
        (size(total), format!("in all, {} of it output schemas", size(outputs))),
        (format!("≈ {}", tokens(total - outputs)), format!("tokens, {} with output schemas", tokens(total))),
        (findings.kinds().to_string(), format!("{} of finding", if findings.kinds() == 1 { "kind" } else { "kinds" })),
    ];
    figures.iter().map(|(value, label)| format!("<div><b>{value}</b>{label}</div>")).collect()
}

fn tool_html(row: &Row, largest: usize) -> String {
    let Row { entry, listed, input, output } = row;
    let operation = entry.operation;
    let parts = [("words", listed.len() - input - output), ("input", *input), ("output", *output)];
    let segment = |(class, bytes): (&str, usize)| {
        format!(r#"<i class="{class}" style="width:{:.2}%"></i>"#, 100.0 * bytes as f64 / largest as f64)
    };
    let tags = [(row.writes(), "writes"), (entry.is_cut(), "cut"), (operation.description.is_none(), "undescribed")];
    let tag = |(applies, tag): (bool, &str)| applies.then(|| format!(r#" <em class="{tag}">{tag}</em>"#));

    let mut facts = vec![format!("<code>{} {}</code>", operation.operation_type.keyword(), escape(&operation.name))];
    let as_code = |scope: &str| format!("<code>{}</code>", escape(scope));
    facts.extend(operation.tool.as_ref().filter(|tool| tool.is_public).map(|_| "public".to_owned()));
    facts.extend(operation.scopes.iter().map(|choice| format!("scope {}", choice.describe(as_code))));
    facts.extend(verdicts::facts(&operation.verdict_rules));
    facts.extend([format!("input schema {}", size(*input)), format!("output schema {}", size(*output))]);
    format!(
        include_str!("tool.html"),
        name = escape(&operation.tool_name),
        types = escape(&named_types(&entry.input).compact()),
        tags = tags.into_iter().filter_map(tag).collect::<String>(),
        bar = parts.map(segment).concat(),
        size = size(listed.len()),
        description = escape(operation.tool.as_ref().and_then(|tool| tool.description.as_deref()).unwrap_or_default()),
        facts = facts.join(" · "),
        listed = listed.replace('<', "\\u003c"),
    )
}

/// By argument. A listed schema writes these types in place, so it does not have their names.
fn named_types<'p>(input: &Json<'p>) -> Json<'p> {
    let named = input.entries("properties").iter().filter_map(|(key, argument)| {
        let or_null = if argument.items("anyOf").is_empty() { "" } else { " | null" };
        Some((*key, (top_level_reference(argument)?.key() + or_null).into()))
    });
    Json::Object(named.collect())
}
