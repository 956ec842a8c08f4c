//! Tools and results as JSON, for a host that makes tools at run time. npm/engine/root-fields.ts has the types.
//!
//! Each schema is JSON text within the JSON, so that the host parses only those that it comes to need.

use super::catalog::{Catalog, Entry, ShownInput};
use super::documents::Documents;
use super::json::Json;
use super::json_schema::{Bundle, Definition, Table};
use super::outcome;
use crate::ir::{Operation, Program, Tool};

pub fn tools<'p>(catalog: &Catalog<'p>) -> String {
    let tool = |(entry, tool): (&Entry<'p>, &'p Tool)| {
        let operation = entry.operation;
        let is_whole = matches!(entry.shown, ShownInput::Whole);
        let json = Json::object([
            ("title", (&*tool.title).into()),
            ("paging", operation.paging.iter().map(|name| &**name).collect()),
            ("input", entry.input.compact().into()),
            ("isCut", entry.is_cut().into()),
        ])
        .with("description", operation.description.as_deref())
        .with("shownInput", (!is_whole).then(|| catalog.shown_input(entry).compact()))
        .with("output", entry.output.as_ref().map(|it| Bundle::whole(it, &catalog.table).into_json().compact()));
        (operation.tool_name.clone(), json)
    };
    let inputs: Json = catalog.entries.iter().map(|entry| entry.input.clone()).collect();
    let tools = Json::Map(catalog.tools().map(tool).collect());
    Json::object([("tools", tools), ("definitions", definitions(catalog.program, &inputs, &catalog.table))]).compact()
}

pub fn result<'p>(program: &'p Program, operation: &'p Operation) -> String {
    let mut table = Table::new(program, false);
    let root = table.add_output(operation);
    Json::object([("root", root.compact().into()), ("definitions", definitions(program, &root, &table))])
        .with("outcome", outcome::json(&operation.outcome))
        .compact()
}

pub fn watched(program: &Program, operation: &Operation) -> String {
    let text = Documents::new(program).text(operation);
    Json::object([("text", text.into())]).with("outcome", outcome::json(&operation.outcome)).compact()
}

/// By `$ref`. A scalar also has its schema as it was given, which stands on its own.
fn definitions<'p>(program: &'p Program, root: &Json<'p>, table: &Table<'p>) -> Json<'p> {
    let entry = |(definition, json): (Definition<'p>, Json<'p>)| {
        let scalar = match definition {
            Definition::Scalar(name, direction) => Some(&program.scalars[name].forms[&direction].json_schema),
            _ => None,
        };
        let entry = Json::object([("key", definition.key().into()), ("schema", json.compact().into())]);
        (super::json_text::in_defs(&definition), entry.with("scalar", scalar))
    };
    Json::Map(Bundle::whole(root, table).definitions.into_iter().map(entry).collect())
}
