//! Variables and input objects, which are closed at every level.

use super::{Definition, leaves, of_type, reference, wrap};
use crate::ast::Wrapping;
use crate::emit::json::Json;
use crate::ir::{Direction, InputField, InputType, Leaf, Operation, Program, Rules};

pub fn named_object<'p>(program: &'p Program, name: &str) -> Json<'p> {
    let input = &program.input_objects[name];
    let one = input.one_of.then_some(1);
    object(program, input.fields.iter(), false)
        .with("minProperties", one)
        .with("maxProperties", one)
        .with("description", input.description.as_deref())
}

pub fn arguments<'p>(program: &'p Program, operation: &'p Operation) -> Json<'p> {
    object(program, operation.variables.iter().chain(&operation.projection), true)
}

fn object<'p>(
    program: &'p Program,
    fields: impl Iterator<Item = &'p InputField> + Clone,
    are_arguments: bool,
) -> Json<'p> {
    let required: Json = fields.clone().filter(|field| field.required).map(|field| &*field.name).collect();
    of_type("object")
        .with(
            "properties",
            Some(Json::Object(fields.map(|field| (&*field.name, property(program, field, are_arguments))).collect())),
        )
        .with("required", Some(required))
        .with("additionalProperties", Some(false))
}

fn property<'p>(program: &'p Program, field: &'p InputField, is_argument: bool) -> Json<'p> {
    let item = match &field.item {
        InputType::Leaf(leaf) => leaves::leaf(program, leaf, Direction::Input),
        InputType::Object(name) => reference(Definition::InputObject(name)),
    };
    // Clients send an argument that is a bare `$ref` as JSON text.
    let item = if is_argument { with_type(program, &field.item, item) } else { item };
    let mut outer = field.wrapping.clone();
    outer.make_non_null();
    let value = wrap(&outer, with_rules(item, &field.rules)).with("maxItems", field.rules.max_items);
    let null = Wrapping { nullable_item: field.wrapping.is_nullable(), nullable_lists: Vec::new() };
    wrap(&null, value).with("description", field.description_for_model())
}

/// Adds the rules that hold of each item.
pub fn with_rules<'p>(item: Json<'p>, rules: &'p Rules) -> Json<'p> {
    item.with("minimum", rules.minimum)
        .with("maximum", rules.maximum)
        .with("minLength", rules.min_length)
        .with("maxLength", rules.max_length)
        .with("pattern", rules.pattern.as_deref())
        .with("enum", Some(rules.values.iter().collect::<Json>()))
}

fn with_type<'p>(program: &'p Program, item: &'p InputType, schema: Json<'p>) -> Json<'p> {
    let name = match item {
        InputType::Object(_) => Some("object".into()),
        InputType::Leaf(Leaf::Enum(_)) => Some("string".into()),
        InputType::Leaf(Leaf::Scalar(name)) => leaves::scalar(program, name, Direction::Input, false)
            .get("type")
            .filter(|it| it.as_str().is_some())
            .cloned(),
        InputType::Leaf(Leaf::String | Leaf::Id | Leaf::Int | Leaf::Float | Leaf::Boolean) => None,
    };
    schema.with("type", name)
}
