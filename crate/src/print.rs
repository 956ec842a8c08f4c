//! Prints definitions as the API gets them: without descriptions, comments or our directives.

use std::fmt::Write;
use std::ops::{Deref, DerefMut, Range};

use crate::ast::{Argument, Directive, Fragment, Operation, Selection, Value};
use crate::directives::is_ours;

/// A few plain fields stay on the line of their parent.
const MAX_FIELDS_ON_ONE_LINE: usize = 4;

/// An item of a list in the AST, or all of the list with its brackets, by its address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(usize, bool);

impl Node {
    pub fn one<T>(item: &T) -> Self {
        Self(std::ptr::from_ref(item).addr(), false)
    }

    pub fn all<T>(items: &[T]) -> Self {
        Self(items.as_ptr().addr(), true)
    }
}

/// Text, and on request where each node is in it.
#[derive(Default)]
struct Out {
    text: String,
    places: Option<Vec<(Node, Range<usize>)>>,
}

impl Out {
    fn place(&mut self, node: Node, start: usize) {
        if let Some(places) = &mut self.places {
            places.push((node, start..self.text.len()));
        }
    }
}

impl Deref for Out {
    type Target = String;

    fn deref(&self) -> &String {
        &self.text
    }
}

impl DerefMut for Out {
    fn deref_mut(&mut self) -> &mut String {
        &mut self.text
    }
}

fn printed(write: impl FnOnce(&mut Out)) -> String {
    let mut out = Out::default();
    write(&mut out);
    out.text
}

pub fn operation(operation: &Operation) -> String {
    printed(|out| write_operation(out, operation))
}

pub fn fragment(fragment: &Fragment) -> String {
    printed(|out| write_fragment(out, fragment))
}

pub fn value(value: &Value) -> String {
    printed(|out| write_value(out, value))
}

/// Where each node is in a whole document, in UTF-16 units, and an outer one first. An item has the comma after it.
pub fn places(operation: &Operation, fragments: &[&Fragment]) -> Vec<(Node, Range<usize>)> {
    let mut out = Out { text: String::new(), places: Some(Vec::new()) };
    write_operation(&mut out, operation);
    for fragment in fragments {
        out.push_str("\n\n");
        write_fragment(&mut out, fragment);
    }
    let mut places = out.places.unwrap_or_default();
    places.sort_by_key(|(_, range)| (range.start, usize::MAX - range.end));
    if !out.text.is_ascii() {
        let units = |at: usize| out.text[..at].encode_utf16().count();
        places.iter_mut().for_each(|(_, range)| *range = units(range.start)..units(range.end));
    }
    places
}

fn write_operation(out: &mut Out, operation: &Operation) {
    out.extend([operation.operation_type.keyword(), " ", operation.name.as_deref().unwrap_or_default()]);
    enclosed(out, &operation.variables, "(", ")", |out, variable| {
        out.extend(["$", &variable.name, ": "]);
        _ = write!(out, "{}", variable.type_ref);
        if let Some(default) = &variable.default {
            out.push_str(" = ");
            write_value(out, default);
        }
        write_directives(out, &variable.directives);
    });
    write_directives(out, &operation.directives);
    write_selections(out, &operation.selections, 0);
}

fn write_fragment(out: &mut Out, fragment: &Fragment) {
    out.extend(["fragment ", &fragment.name, " on ", &fragment.on]);
    write_directives(out, &fragment.directives);
    write_selections(out, &fragment.selections, 0);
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

fn write_selections(out: &mut Out, selections: &[Selection], depth: usize) {
    if selections.is_empty() {
        return;
    }
    let is_one_line = depth > 0 && selections.len() <= MAX_FIELDS_ON_ONE_LINE && selections.iter().all(is_bare);
    let separate = |out: &mut Out, depth| {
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

fn write_selection(out: &mut Out, selection: &Selection, depth: usize) {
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

fn write_directives(out: &mut Out, directives: &[Directive]) {
    for directive in sent_directives(directives) {
        out.extend([" @", &directive.name]);
        enclosed(out, &directive.arguments, "(", ")", write_argument);
    }
}

fn write_argument(out: &mut Out, argument: &Argument) {
    out.extend([&argument.name, ": "]);
    write_value(out, &argument.value);
}

fn write_value(out: &mut Out, value: &Value) {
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
fn enclosed<T>(out: &mut Out, items: &[T], open: &str, close: &str, write_item: impl Fn(&mut Out, &T)) {
    if items.is_empty() {
        return;
    }
    let opening = out.len();
    out.push_str(open);
    for (index, item) in items.iter().enumerate() {
        let start = out.len();
        write_item(out, item);
        out.push_str(if index + 1 < items.len() { ", " } else { "" });
        out.place(Node::one(item), start);
    }
    out.push_str(close);
    out.place(Node::all(items), opening);
}
