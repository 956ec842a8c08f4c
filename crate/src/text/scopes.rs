//! Reads `@requiresScopes`, as npm/engine/scopes.ts does.

use crate::ast::{Argument, Directive, Text, Value};
use crate::schema::ScopeLists;

/// `links` are the schema's own directives, which may give it another name.
pub fn required(directives: &[Directive], links: &[Directive]) -> Vec<ScopeLists> {
    let is_it = |Directive { name, .. }: &&Directive| {
        &**name == "requiresScopes" || name.ends_with("__requiresScopes") || links.iter().any(|it| renames(it, name))
    };
    let scopes = |list: &Value| items(list).iter().filter_map(text).cloned().collect();
    let arguments = directives.iter().filter(is_it).filter_map(|directive| directive.argument("scopes"));
    arguments.map(|lists| items(lists).iter().map(scopes).collect()).collect()
}

fn renames(link: &Directive, name: &str) -> bool {
    let gives_name = |fields: &[Argument]| text_at(fields, "as").is_some_and(|it| it.trim_start_matches('@') == name);
    let is_import = |import: &Value| matches!(import, Value::Object(fields) if text_at(fields, "name") == Some("@requiresScopes") && gives_name(fields));
    let is_own_link = text_at(&link.arguments, "url").is_some_and(|url| url.contains("/requiresScopes/"));
    (is_own_link && gives_name(&link.arguments))
        || link.argument("import").is_some_and(|it| items(it).iter().any(is_import))
}

/// GraphQL takes any other value for a list of one.
fn items(value: &Value) -> &[Value] {
    if let Value::List(items) = value { items } else { std::slice::from_ref(value) }
}

fn text(value: &Value) -> Option<&Text> {
    if let Value::String(text) | Value::Enum(text) = value { Some(text) } else { None }
}

fn text_at<'f>(fields: &'f [Argument], key: &str) -> Option<&'f str> {
    text(&fields.iter().find(|field| &*field.name == key)?.value).map(|text| &**text)
}
