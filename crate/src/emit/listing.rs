//! A tool as `tools/list` gives it.

use super::catalog::{Catalog, Entry};
use super::json::Json;
use crate::ir::{Bounds, ScopeChoice, Source, Tool};

pub fn tool<'p>(catalog: &Catalog<'p>, entry: &Entry<'p>, tool: &'p Tool) -> Json<'p> {
    Json::object([("name", entry.operation.tool_name.as_str().into()), ("title", (&*tool.title).into())])
        .with("description", tool.description.as_deref())
        .with("annotations", Some(annotations(tool)))
        .with("inputSchema", Some(catalog.shown_input(entry)))
        .with("outputSchema", catalog.shown_output(entry))
        .with("_meta", tool.meta.as_ref())
}

pub fn annotations(Tool { annotations: hints, .. }: &Tool) -> Json<'_> {
    Json::object([
        ("title", (&*hints.title).into()),
        ("readOnlyHint", hints.read_only.into()),
        ("destructiveHint", hints.destructive.into()),
    ])
    .with("idempotentHint", hints.idempotent)
    .with("openWorldHint", hints.open_world)
}

pub fn bounds<'p>(Bounds { minimum, maximum }: Bounds) -> Json<'p> {
    Json::object([]).with("minimum", minimum).with("maximum", maximum)
}

pub fn source(source: &Source) -> Json<'_> {
    Json::object([match source {
        Source::Claim(name) => ("claim", (&**name).into()),
        Source::Header(name) => ("header", (&**name).into()),
        Source::Value(value) => ("value", value.into()),
    }])
}

pub fn scopes(choices: &[ScopeChoice]) -> Json<'_> {
    let entries = choices.iter().map(|ScopeChoice(scopes)| match scopes.as_slice() {
        [only] => Json::from(&**only),
        several => Json::object([("anyOf", several.iter().map(|scope| &**scope).collect())]),
    });
    Json::Array(entries.collect())
}
