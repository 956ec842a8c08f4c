//! Variables and input objects, which are closed at every level.

use super::{Definition, leaves, of_type, reference, wrap};
use crate::ast::Wrapping;
use crate::emit::json::Json;
use crate::ir::{Direction, InputField, InputType, Operation, Program, Rules};

pub fn named_object<'p>(program: &'p Program, name: &str) -> Json<'p> {
    let input = &program.input_objects[name];
    let one = input.one_of.then_some(1);
    object(program, input.fields.iter())
        .with("minProperties", one)
        .with("maxProperties", one)
        .with("description", input.description.as_deref())
}

pub fn arguments<'p>(program: &'p Program, operation: &'p Operation) -> Json<'p> {
    object(program, operation.variables.iter().chain(&operation.projection))
}

fn object<'p>(program: &'p Program, fields: impl Iterator<Item = &'p InputField> + Clone) -> Json<'p> {
    let required: Json = fields.clone().filter(|field| field.required).map(|field| &*field.name).collect();
    of_type("object")
        .with("properties", Some(Json::Object(fields.map(|field| (&*field.name, property(program, field))).collect())))
        .with("required", Some(required))
        .with("additionalProperties", Some(false))
}

fn property<'p>(program: &'p Program, field: &'p InputField) -> Json<'p> {
    let item = match &field.item {
        InputType::Leaf(leaf) => leaves::leaf(program, leaf, Direction::Input),
        InputType::Object(name) => reference(Definition::InputObject(name)),
    };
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
