//! Prints definitions as the API gets them: without descriptions, comments or our directives.

use std::fmt::Write;

use crate::ast::{Argument, Directive, Fragment, Operation, Selection, Value};
use crate::directives::is_ours;

/// A few plain fields stay on the line of their parent.
const MAX_FIELDS_ON_ONE_LINE: usize = 4;

pub fn operation(operation: &Operation) -> String {
    let mut out = format!("{} {}", operation.operation_type.keyword(), operation.name.as_deref().unwrap_or_default());
    enclosed(&mut out, &operation.variables, "(", ")", |out, variable| {
        out.extend(["$", &variable.name, ": "]);
        _ = write!(out, "{}", variable.type_ref);
        if let Some(default) = &variable.default {
            out.push_str(" = ");
            write_value(out, default);
        }
        write_directives(out, &variable.directives);
    });
    write_directives(&mut out, &operation.directives);
    write_selections(&mut out, &operation.selections, 0);
    out
}

pub fn fragment(fragment: &Fragment) -> String {
    let mut out = format!("fragment {} on {}", fragment.name, fragment.on);
    write_directives(&mut out, &fragment.directives);
    write_selections(&mut out, &fragment.selections, 0);
    out
}

pub fn value(value: &Value) -> String {
    let mut out = String::new();
    write_value(&mut out, value);
    out
}

pub fn sent_directives(directives: &[Directive]) -> impl Iterator<Item = &Directive> {
    directives.iter().filter(|directive| !is_ours(&directive.name))
}

fn is_bare(selection: &Selection) -> bool {
    match selection {
        Selection::Field(field) => {
            field.selections.is_empty()
                && field.arguments.is_empty()
                && sent_directives(&field.directives).next().is_none()
        }
        Selection::Spread(spread) => spread.directives.is_empty(),
        Selection::Inline(_) => false,
    }
}

fn write_selections(out: &mut String, selections: &[Selection], depth: usize) {
    if selections.is_empty() {
        return;
    }
    let is_one_line = depth > 0 && selections.len() <= MAX_FIELDS_ON_ONE_LINE && selections.iter().all(is_bare);
    let separate = |out: &mut String, depth| {
        if is_one_line {
            out.push(' ');
        } else {
            out.push('\n');
            out.extend(std::iter::repeat_n("  ", depth));
        }
    };
    out.push_str(" {");
    for selection in selections {
        separate(out, depth + 1);
        write_selection(out, selection, depth + 1);
    }
    separate(out, depth);
    out.push('}');
}

fn write_selection(out: &mut String, selection: &Selection, depth: usize) {
    match selection {
        Selection::Field(field) => {
            if let Some(alias) = &field.alias {
                out.extend([alias, ": "]);
            }
            out.push_str(&field.name);
            enclosed(out, &field.arguments, "(", ")", write_argument);
            write_directives(out, &field.directives);
            write_selections(out, &field.selections, depth);
        }
        Selection::Spread(spread) => {
            out.extend(["...", &spread.name]);
            write_directives(out, &spread.directives);
        }
        Selection::Inline(inline) => {
            out.push_str("...");
            if let Some(on) = &inline.on {
                out.extend([" on ", on]);
            }
            write_directives(out, &inline.directives);
            write_selections(out, &inline.selections, depth);
        }
    }
}

fn write_directives(out: &mut String, directives: &[Directive]) {
    for directive in sent_directives(directives) {
        out.extend([" @", &directive.name]);
        enclosed(out, &directive.arguments, "(", ")", write_argument);
    }
}

fn write_argument(out: &mut String, argument: &Argument) {
    out.extend([&argument.name, ": "]);
    write_value(out, &argument.value);
}

fn write_value(out: &mut String, value: &Value) {
    match value {
        Value::Null => out.push_str("null"),
        Value::Boolean(flag) => _ = write!(out, "{flag}"),
        Value::Int(text) | Value::Float(text) | Value::Enum(text) => out.push_str(text),
        // Every JSON string is a GraphQL string with the same value.
        Value::String(text) => _ = write!(out, "{}", serde_json::Value::from(&**text)),
        Value::Variable(name) => out.extend(["$", name]),
        Value::List(items) if items.is_empty() => out.push_str("[]"),
        Value::List(items) => enclosed(out, items, "[", "]", write_value),
        Value::Object(fields) if fields.is_empty() => out.push_str("{}"),
        Value::Object(fields) => enclosed(out, fields, "{ ", " }", write_argument),
    }
}

/// Writes nothing for no items.
fn enclosed<T>(out: &mut String, items: &[T], open: &str, close: &str, write_item: impl Fn(&mut String, &T)) {
    for (index, item) in items.iter().enumerate() {
        out.push_str(if index == 0 { open } else { ", " });
        write_item(out, item);
    }
    if !items.is_empty() {
        out.push_str(close);
    }
}
