//! Variables and input objects, which are closed at every level.

use super::{Definition, leaves, of_type, reference, wrap};
use crate::emit::json::Json;
use crate::ir::{Direction, InputField, InputType, Program};

pub fn named_object<'p>(program: &'p Program, name: &str) -> Json<'p> {
    let input = &program.input_objects[name];
    let one = input.one_of.then_some(1);
    object(program, &input.fields)
        .with("minProperties", one)
        .with("maxProperties", one)
        .with("description", input.description.as_deref())
}

pub fn object<'p>(program: &'p Program, fields: &'p [InputField]) -> Json<'p> {
    let required: Json = fields.iter().filter(|field| field.required).map(|field| &*field.name).collect();
    of_type("object")
        .with(
            "properties",
            Some(Json::Object(fields.iter().map(|field| (&*field.name, property(program, field))).collect())),
        )
        .with("required", Some(required))
        .with("additionalProperties", Some(false))
}

fn property<'p>(program: &'p Program, field: &'p InputField) -> Json<'p> {
    let item = match &field.item {
        InputType::Leaf(leaf) => leaves::leaf(program, leaf, Direction::Input),
        InputType::Object(name) => reference(Definition::InputObject(name)),
    };
    wrap(&field.wrapping, item.with("minimum", field.minimum).with("maximum", field.maximum))
        .with("description", field.description_for_model())
}
