//! Enums and scalars.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::ast::{Name, Text};
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::ir::{Direction, Enum, InputType, Leaf, OutputType, Program, Scalar, ScalarForm};
use crate::options::Options;
use crate::options::scalars::{Mapping, mapping, primitives};
use crate::schema::{Schema, TypeDefinition, TypeKind};

pub fn leaf(definition: &TypeDefinition, options: &Options) -> Leaf {
    let name = definition.name.clone();
    match &*name {
        _ if definition.kind == TypeKind::Enum => Leaf::Enum(name),
        _ if options.scalars.contains_key(&name) => Leaf::Scalar(name),
        "String" => Leaf::String,
        "ID" => Leaf::Id,
        "Int" => Leaf::Int,
        "Float" => Leaf::Float,
        "Boolean" => Leaf::Boolean,
        _ => Leaf::Scalar(name),
    }
}

/// Defines the enums and scalars that the program uses.
#[inline(never)]
pub fn define(program: &mut Program, schema: &Schema, options: &Options, diagnostics: &mut Diagnostics) {
    let mut enums = BTreeMap::new();
    let mut scalars = BTreeMap::<Name, Scalar>::new();
    let mut unmapped = BTreeSet::new();
    for (leaf, direction) in used(program) {
        let (Leaf::Enum(name) | Leaf::Scalar(name)) = leaf else { continue };
        let Some(definition) = schema.type_definition(name) else { continue };
        let description = describe(&definition);
        if definition.kind == TypeKind::Enum {
            let new = || Enum {
                description,
                values: definition.values.clone(),
                is_future_proof: options.future_proof,
                may_be_excerpted: options.input_schema_budget.is_some(),
            };
            enums.entry(name.clone()).or_insert_with(new);
            continue;
        }
        let form = || match mapping(&options.scalars, name, direction) {
            Mapping::Form(form) => form.clone(),
            Mapping::Hidden => fallback(name),
            Mapping::Unmapped => {
                unmapped.insert(name.clone());
                fallback(name)
            }
        };
        scalars
            .entry(name.clone())
            .or_insert(Scalar {
                description,
                python_type: options.python_scalars.get(name).cloned(),
                forms: BTreeMap::new(),
                bounds: None,
            })
            .forms
            .entry(direction)
            .or_insert_with(form);
    }
    (program.enums, program.scalars) = (enums, scalars);

    let is_refused = |name: &&str| options.strict_scalars && !options.scalars.contains_key(*name);
    let (refused, tolerated) = unmapped.iter().map(|name| &**name).partition(is_refused);
    let lead = "these scalars are in neither `scalars` nor `scalarSchemas`";
    report_unmapped(refused, Kind::InvalidOption, "strictScalars", lead, diagnostics);
    let lead = "unmapped scalars take and give any JSON, which only the API checks";
    report_unmapped(tolerated, Kind::UnmappedScalar, "scalarSchemas", lead, diagnostics);
}

fn report_unmapped(names: Vec<&str>, kind: Kind, option: &str, lead: &str, diagnostics: &mut Diagnostics) {
    let Some(example) = names.first() else { return };
    let help =
        format!("map each, as in `scalarSchemas: {{ {example}: \"z.string()\" }}`; for a JSON scalar use \"z.json()\"");
    diagnostics.report_names(&[names], kind, Origin::config(option), lead, &help);
}

fn describe(TypeDefinition { description, specified_by, .. }: &TypeDefinition) -> Option<Text> {
    let Some(url) = specified_by else { return description.clone() };
    let above = description.as_ref().map(|text| format!("{text}\n")).unwrap_or_default();
    Some(format!("{above}Specified by: {url}").into())
}

fn used<'p>(program: &'p Program) -> impl Iterator<Item = (&'p Leaf, Direction)> {
    let outputs = program.shapes.iter().flat_map(|shape| shape.records()).flat_map(|record| &record.fields);
    let inputs = program.input_fields().filter_map(|field| match &field.item {
        InputType::Leaf(leaf) => Some((leaf, Direction::Input)),
        InputType::Object(_) => None,
    });
    inputs.chain(outputs.filter_map(|field| match &field.item {
        OutputType::Leaf(leaf) => Some((leaf, Direction::Output)),
        _ => None,
    }))
}

/// A built-in scalar gets here when it is mapped in the other direction only.
fn fallback(name: &str) -> ScalarForm {
    match name {
        "String" | "ID" => primitives(&["string"]),
        "Float" => primitives(&["number"]),
        "Boolean" => primitives(&["boolean"]),
        "Int" => ScalarForm {
            json_schema: json!({ "type": "integer", "minimum": i32::MIN, "maximum": i32::MAX }),
            zod: Some("z.int32()".into()),
        },
        _ => ScalarForm::any_json(),
    }
}
