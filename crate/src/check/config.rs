//! Checks that the names in the config match something.

use std::collections::BTreeSet;

use crate::ast::{Documents, Name};
use crate::diagnostic::{Diagnostics, Kind, Origin, suggest};
use crate::options::Options;
use crate::schema::{BUILT_IN_SCALARS, Coordinate, Schema, TypeKind};

/// Takes the documents as they are written, with the operations that will be left out.
pub fn check_operation_names(documents: &Documents, options: &Options, diagnostics: &mut Diagnostics) {
    if documents.operations.is_empty() {
        let help = "point `documents` at files that hold queries or mutations";
        diagnostics.report(Kind::NoOperations, Origin::Project, "there are no operations to generate from", help);
    }
    if options.tools.is_empty() {
        return;
    }
    let operations: BTreeSet<&Name> =
        documents.operations.iter().filter_map(|operation| operation.name.as_ref()).collect();
    for name in options.tools.keys().filter(|name| !operations.contains(name)) {
        let origin = Origin::config(format_args!("tools.{name}"));
        diagnostics.report(
            Kind::InvalidOption,
            origin,
            format!("no operation is named `{name}`"),
            suggest(name, &operations),
        );
    }
}

pub fn check_references(options: &Options, schema: &Schema, diagnostics: &mut Diagnostics) {
    let is_scalar = |name: &Name| schema.type_definition(name).is_some_and(|it| it.kind == TypeKind::Scalar);
    // An option for what is inaccessible is idle, but no mistake.
    let is_shown = |name: &Name| !schema.hides(Coordinate::Type(name));
    for (name, _) in options.scalars.iter().filter(|(name, it)| it.is_own && !is_scalar(name) && is_shown(name)) {
        let help = suggest(name, schema.source.type_names().into_iter().filter(is_scalar));
        let origin = Origin::config(format_args!("scalarSchemas.{name}"));
        diagnostics.report(Kind::UnknownOption, origin, format!("the schema has no scalar `{name}`"), help);
    }

    let is_custom = |name: &Name| is_scalar(name) && !BUILT_IN_SCALARS.contains(&&**name);
    for name in options.python_scalars.keys().filter(|name| !is_custom(name) && is_shown(name)) {
        let help = suggest(name, schema.source.type_names().into_iter().filter(is_custom));
        let origin = Origin::config(format_args!("pythonScalars.{name}"));
        diagnostics.report(Kind::UnknownOption, origin, format!("the schema has no custom scalar `{name}`"), help);
    }

    for key in options.descriptions.keys() {
        if let Err((message, help)) = find_described(key, schema) {
            diagnostics.report(Kind::InvalidOption, Origin::config(format_args!("descriptions.{key}")), message, help);
        }
    }
}

fn find_described(key: &str, schema: &Schema) -> Result<(), (String, String)> {
    let (type_name, member) = key.split_once('.').map_or((key, None), |(name, member)| (name, Some(member)));
    if schema.hides(member.map_or(Coordinate::Type(type_name), |member| Coordinate::Member(type_name, member))) {
        return Ok(());
    }
    let Some(definition) = schema.type_definition(&type_name.into()) else {
        return Err((format!("the schema has no type `{type_name}`"), suggest(type_name, schema.source.type_names())));
    };
    let Some(member) = member else { return Ok(()) };
    let members: Vec<Name> = match definition.kind {
        TypeKind::Enum => definition.values.iter().map(|value| value.name.clone()).collect(),
        TypeKind::Input => definition.input_fields.iter().map(|field| field.name.clone()).collect(),
        TypeKind::Object | TypeKind::Interface | TypeKind::Union | TypeKind::Scalar => {
            schema.source.field_names(type_name)
        }
    };
    if members.iter().any(|name| &**name == member) {
        return Ok(());
    }
    Err((format!("`{type_name}` has no `{member}`"), suggest(member, members)))
}
