//! Definitions as graphql-js's AST, for `documentMode: documentNode`.

use crate::ast::{Argument, Directive, Fragment, Operation, Selection, TypeRef, Value, Variable};
use crate::emit::json::Json;
use crate::print::sent_directives;

pub fn operation(operation: &Operation) -> Json<'_> {
    node("OperationDefinition")
        .with("operation", Some(operation.operation_type.keyword()))
        .with("name", operation.name.as_deref().map(name))
        .with("variableDefinitions", Some(operation.variables.iter().map(variable_definition).collect::<Json>()))
        .with("directives", directives(&operation.directives))
        .with("selectionSet", selection_set(&operation.selections))
}

pub fn fragment(fragment: &Fragment) -> Json<'_> {
    named("FragmentDefinition", &fragment.name)
        .with("typeCondition", Some(named("NamedType", &fragment.on)))
        .with("directives", directives(&fragment.directives))
        .with("selectionSet", selection_set(&fragment.selections))
}

fn node(kind: &str) -> Json<'_> {
    Json::object([("kind", kind.into())])
}

fn name(value: &str) -> Json<'_> {
    node("Name").with("value", Some(value))
}

fn named<'p>(kind: &'p str, value: &'p str) -> Json<'p> {
    node(kind).with("name", Some(name(value)))
}

fn variable_definition(variable: &Variable) -> Json<'_> {
    node("VariableDefinition")
        .with("variable", Some(named("Variable", &variable.name)))
        .with("type", Some(type_node(&variable.type_ref)))
        .with("defaultValue", variable.default.as_ref().map(value))
        .with("directives", directives(&variable.directives))
}

fn type_node(TypeRef { name, wrapping }: &TypeRef) -> Json<'_> {
    let settle = |inner, is_nullable| if is_nullable { inner } else { node("NonNullType").with("type", Some(inner)) };
    let item = settle(named("NamedType", name), wrapping.nullable_item);
    wrapping
        .nullable_lists
        .iter()
        .fold(item, |inner, &is_nullable| settle(node("ListType").with("type", Some(inner)), is_nullable))
}

fn selection_set(selections: &[Selection]) -> Option<Json<'_>> {
    (!selections.is_empty())
        .then(|| node("SelectionSet").with("selections", Some(selections.iter().map(selection).collect::<Json>())))
}

fn selection(selection: &Selection) -> Json<'_> {
    match selection {
        Selection::Field(field) => named("Field", &field.name)
            .with("alias", field.alias.as_deref().map(name))
            .with("arguments", Some(arguments("Argument", &field.arguments)))
            .with("directives", directives(&field.directives))
            .with("selectionSet", selection_set(&field.selections)),
        Selection::Spread(spread) => {
            named("FragmentSpread", &spread.name).with("directives", directives(&spread.directives))
        }
        Selection::Inline(inline) => node("InlineFragment")
            .with("typeCondition", inline.on.as_deref().map(|on| named("NamedType", on)))
            .with("directives", directives(&inline.directives))
            .with("selectionSet", selection_set(&inline.selections)),
    }
}

fn directives(directives: &[Directive]) -> Option<Json<'_>> {
    Some(
        sent_directives(directives)
            .map(|it| named("Directive", &it.name).with("arguments", Some(arguments("Argument", &it.arguments))))
            .collect(),
    )
}

fn arguments<'p>(kind: &'p str, arguments: &'p [Argument]) -> Json<'p> {
    arguments.iter().map(|argument| named(kind, &argument.name).with("value", Some(value(&argument.value)))).collect()
}

fn value(written: &Value) -> Json<'_> {
    match written {
        Value::Null => node("NullValue"),
        Value::Boolean(flag) => node("BooleanValue").with("value", Some(*flag)),
        Value::Int(digits) => node("IntValue").with("value", Some(&**digits)),
        Value::Float(digits) => node("FloatValue").with("value", Some(&**digits)),
        Value::String(text) => node("StringValue").with("value", Some(&**text)),
        Value::Enum(name) => node("EnumValue").with("value", Some(&**name)),
        Value::Variable(name) => named("Variable", name),
        Value::List(items) => {
            Json::object([("kind", "ListValue".into()), ("values", items.iter().map(value).collect())])
        }
        Value::Object(fields) => {
            Json::object([("kind", "ObjectValue".into()), ("fields", arguments("ObjectField", fields))])
        }
    }
}
