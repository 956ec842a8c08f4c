//! Tools and results as JSON, for a host that makes tools at run time. npm/engine/root-fields.ts has the types.
//!
//! A shape is written as npm/runtime/shape/types.ts has it. Each is JSON text within the JSON, so that the host parses
//! only those that it comes to need.

use super::catalog::{Catalog, Entry, ShownInput};
use super::documents::Documents;
use super::json::Json;
use super::json_schema::{self, Bundle, OutputStyle, Table};
use super::{outcome, pages};
use crate::ast::Wrapping;
use crate::ir::{
    Direction, InputField, InputType, Leaf, Operation, OutputField, OutputType, Program, Record, ScalarForm, Shape,
    Tool,
};

pub fn tools<'p>(catalog: &Catalog<'p>, lists_outputs: bool) -> String {
    let program = catalog.program;
    let mut outputs = Table::new(program, OutputStyle { is_described: false, is_exact: false });
    let tool = |(entry, tool): (&Entry<'p>, &'p Tool)| {
        let operation = entry.operation;
        let is_whole = matches!(entry.shown, ShownInput::Whole);
        let output = lists_outputs.then(|| outputs.add_output(operation));
        let json = Json::object([
            ("title", (&*tool.title).into()),
            ("pages", pages::json(&operation.pages)),
            ("input", input(program, &operation.variables).compact().into()),
            ("isCut", entry.is_cut().into()),
        ])
        .with("description", operation.description.as_deref())
        .with("shownInput", (!is_whole).then(|| catalog.shown_input(entry).compact()))
        .with("output", output.map(|root| Bundle::whole(&root, &outputs).into_json().compact()));
        (operation.tool_name.clone(), json)
    };
    let tools = Json::Map(catalog.tools().map(tool).collect());
    let objects = program.input_objects.iter().map(|(name, object)| {
        let shape = input(program, &object.fields).with("oneOf", object.one_of.then_some(true));
        (name.to_string(), shape.with("description", object.description.as_deref()))
    });
    Json::object([("tools", tools), ("named", named(program, Direction::Input, objects))]).compact()
}

pub fn result<'p>(program: &'p Program, operation: &'p Operation) -> String {
    let shapes = program.shapes.iter().enumerate().map(|(id, shape)| (id.to_string(), object(program, shape)));
    let root = reference(operation.result.0.to_string()).compact();
    Json::object([("root", root.into()), ("named", named(program, Direction::Output, shapes))])
        .with("rules", outcome::json(&operation.outcome))
        .compact()
}

pub fn watched(program: &Program, operation: &Operation) -> String {
    let text = Documents::new(program).text(operation);
    Json::object([("text", text.into())]).with("rules", outcome::json(&operation.outcome)).compact()
}

/// The enums, the scalars and `others`, by name.
fn named<'p>(program: &'p Program, direction: Direction, others: impl Iterator<Item = (String, Json<'p>)>) -> Json<'p> {
    let enums = program.enums.iter().map(|(name, definition)| {
        let values = definition.values.iter().map(|value| &*value.name).collect();
        let shape = Json::object([("kind", "enum".into()), ("values", values)]);
        (name.to_string(), shape.with("description", json_schema::describe_enum(definition)))
    });
    let scalars = program.scalars.iter().filter(|(_, scalar)| scalar.forms.contains_key(&direction));
    let scalars = scalars.map(|(name, _)| (name.to_string(), scalar(program, name, direction)));
    Json::Map(enums.chain(scalars).chain(others).map(|(name, shape)| (name, shape.compact().into())).collect())
}

fn of_kind(kind: &str) -> Json<'_> {
    Json::object([("kind", kind.into())])
}

fn reference<'p>(name: String) -> Json<'p> {
    of_kind("named").with("name", Some(name))
}

fn scalar<'p>(program: &'p Program, name: &str, direction: Direction) -> Json<'p> {
    let form = &program.scalars[name].forms[&direction];
    of_kind("scalar")
        .with("json", Some(json_schema::scalar(program, name, direction, direction == Direction::Input)))
        .with("given", (*form != ScalarForm::any_json()).then_some(&form.json_schema))
        .with("hasPatterns", form.has_patterns().then_some(true))
}

fn leaf<'p>(program: &'p Program, leaf: &Leaf, direction: Direction) -> Json<'p> {
    match leaf {
        Leaf::String => of_kind("string"),
        Leaf::Id => of_kind("id"),
        Leaf::Int => of_kind("int"),
        Leaf::Float => of_kind("float"),
        Leaf::Boolean => of_kind("boolean"),
        Leaf::Scalar(name) if json_schema::is_bare(program, name, direction) => scalar(program, name, direction),
        Leaf::Enum(name) | Leaf::Scalar(name) => reference(name.to_string()),
    }
}

fn field<'p>(item: Json<'p>, wrapping: &Wrapping, optional: bool) -> Json<'p> {
    let list = |item| of_kind("list").with("item", Some(item));
    let shape = wrapping.apply(item, list, |inner| of_kind("nullable").with("inner", Some(inner)));
    Json::object([("shape", shape)]).with("optional", optional.then_some(true))
}

fn input<'p>(program: &'p Program, fields: &'p [InputField]) -> Json<'p> {
    let entry = |own: &'p InputField| {
        let item = match &own.item {
            InputType::Leaf(own) => leaf(program, own, Direction::Input),
            InputType::Object(name) => reference(name.to_string()),
        };
        (&*own.name, field(item, &own.wrapping, !own.required).with("description", own.description_for_model()))
    };
    of_kind("input").with("fields", Some(Json::Object(fields.iter().map(entry).collect())))
}

fn object<'p>(program: &'p Program, shape: &'p Shape) -> Json<'p> {
    record(program, &shape.common)
        .with("branches", Some(shape.branches.iter().map(|branch| record(program, branch)).collect::<Json>()))
        .with("discriminator", shape.discriminator.as_deref())
}

fn record<'p>(program: &'p Program, record: &'p Record) -> Json<'p> {
    let entry = |(key, own): (&'p str, &'p OutputField)| {
        let item = match &own.item {
            OutputType::Leaf(own) => leaf(program, own, Direction::Output),
            OutputType::Typename(typename) => {
                let names = typename.or_any_except.as_ref().unwrap_or(&typename.names);
                let kind = if typename.or_any_except.is_some() { "otherTypename" } else { "typename" };
                Json::object([("kind", kind.into()), ("names", names.iter().map(|name| &**name).collect())])
            }
            OutputType::Shape(id) => reference(id.0.to_string()),
        };
        let item = if own.may_lack_fields { of_kind("knownMembers").with("inner", Some(item)) } else { item };
        (key, field(item, &own.wrapping, own.optional))
    };
    of_kind("object").with("fields", Some(Json::Object(program.all_fields(record).into_iter().map(entry).collect())))
}
