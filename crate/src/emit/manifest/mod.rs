//! Tools as JSON: all that a module holds of them, with no code. npm/manifest/types.ts has the types.

mod shapes;

use self::shapes::Shapes;
use super::catalog::{Catalog, Entry};
use super::documents::Documents;
use super::json::Json;
use super::{listing, pages, tool_data, verdict};
use crate::ir::{Binding, Operation, Program, Tool};
use crate::options::Options;
use crate::print;

/// Each tool, fragment and shape has a line of its own.
#[inline(never)]
pub fn manifest<'p>(catalog: &Catalog<'p>, options: &Options) -> String {
    let program = catalog.program;
    let mut shapes = Shapes::new(program, options.describe_output);
    let tool = |(entry, tool): (&Entry<'p>, &'p Tool)| {
        let settings = tool_data::settings(entry, tool, options).into_iter().chain(tool_data::shown_input(entry));
        Json::Object(settings.collect()).with("operation", Some(operation(program, entry.operation, &mut shapes)))
    };
    let tools = lines(catalog.tools().map(tool).map(|tool| tool.compact()));
    let entry = |key: &str, value: Json| [Json::from(key).compact(), value.compact()].join(": ");
    let fragments =
        lines(program.fragments.iter().map(|(name, it)| entry(name, print::fragment(it.definition).into())));
    let shapes = lines(shapes.into_named().into_iter().map(|(key, shape)| entry(&key, shape)));
    let version = tool_data::FORMAT;
    format!(
        "{{\n  \"format\": \"graphql-codegen-mcp-manifest\",\n  \"version\": {version},\n  \"tools\": [{tools}],\n  \
         \"fragments\": {{{fragments}}},\n  \"shapes\": {{{shapes}}}\n}}\n"
    )
}

fn lines(members: impl Iterator<Item = String>) -> String {
    let members = Vec::from_iter(members);
    if members.is_empty() { String::new() } else { ["\n    ", &members.join(",\n    "), "\n  "].concat() }
}

/// One operation that has no tool, and the shapes that it names.
pub fn lone_operation<'p>(program: &'p Program, own: &'p Operation) -> String {
    let mut shapes = Shapes::new(program, false);
    let operation = operation(program, own, &mut shapes);
    Json::object([("operation", operation), ("shapes", Json::Map(shapes.into_named()))]).compact()
}

/// The text to send, and the rules of its verdict.
pub fn watched(program: &Program, operation: &Operation) -> String {
    let text = Documents::new(program).text(operation);
    Json::object([("text", text.into()), ("scopes", listing::scopes(&operation.scopes))])
        .with("rules", verdict::json(&operation.verdict_rules))
        .compact()
}

fn operation<'p>(program: &'p Program, operation: &'p Operation, shapes: &mut Shapes<'p>) -> Json<'p> {
    let binding = |Binding { variable, source }: &'p Binding| {
        let (name, from) = ((&*variable.name).into(), listing::source(source));
        Json::object([("variable", name), ("from", from), ("shape", shapes.of_input(variable))])
    };
    let bindings: Json = operation.bindings.iter().map(binding).collect();
    Json::Object(tool_data::operation(operation))
        .with("pages", Some(pages::json(&operation.pages)))
        .with("bindings", Some(bindings))
        .with("text", Some(print::operation(&operation.definition)))
        .with("fragments", Some(program.fragments_of(operation).into_iter().map(|name| &**name).collect::<Json>()))
        .with("variables", Some(shapes.input_object(&operation.variables)))
        .with("result", Some(shapes.result(operation)))
}
