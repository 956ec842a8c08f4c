//! Answers the engine's questions from SDL.

use std::collections::BTreeMap;

use graphql_parser::schema::{self as parsed, Definition, TypeDefinition as Parsed};

use super::documents::{type_ref, value};
use super::{refuse_wide_indents, syntax_error};
use crate::ast::{Name, OperationType, Position, Text};
use crate::schema::{
    BUILT_IN_SCALARS, Docs, EnumValue, FieldDefinition, InputValue, SchemaSource, TypeDefinition, TypeKind,
};
use crate::{Diagnostic, Kind, Origin, Severity};

pub struct TextSchema {
    roots: Option<parsed::SchemaDefinition<'static, String>>,
    types: BTreeMap<String, Parsed<'static, String>>,
    directives: Vec<Name>,
}

/// Checks the syntax alone: the engine assumes that a schema is valid.
pub fn parse_schema(file: &str, source: &str) -> Result<TextSchema, Diagnostic> {
    refuse_wide_indents(file, source)?;
    let document = parsed::parse_schema::<String>(source).map_err(|error| syntax_error(file, &error))?.into_static();
    let built_in =
        BUILT_IN_SCALARS.map(|name| (name.to_owned(), Parsed::Scalar(parsed::ScalarType::new(name.to_owned()))));
    let mut schema = TextSchema { roots: None, types: built_in.into(), directives: Vec::new() };
    for definition in document.definitions {
        match definition {
            Definition::SchemaDefinition(roots) => schema.roots = Some(roots),
            Definition::DirectiveDefinition(directive) => schema.directives.push(directive.name.into()),
            Definition::TypeDefinition(definition) => {
                _ = schema.types.insert(heading(&definition).0.to_owned(), definition)
            }
            Definition::TypeExtension(_) => {
                return Err(Diagnostic {
                    severity: Severity::Error,
                    origin: Origin::Project,
                    kind: Kind::InvalidDocument,
                    message: format!("{file} extends a type, which the text front end does not read"),
                    help: "merge each extension into its type".into(),
                });
            }
        }
    }
    Ok(schema)
}

fn heading<'d>(definition: &'d Parsed<'static, String>) -> (&'d str, TypeKind, &'d Option<String>) {
    match definition {
        Parsed::Scalar(it) => (&it.name, TypeKind::Scalar, &it.description),
        Parsed::Enum(it) => (&it.name, TypeKind::Enum, &it.description),
        Parsed::InputObject(it) => (&it.name, TypeKind::Input, &it.description),
        Parsed::Object(it) => (&it.name, TypeKind::Object, &it.description),
        Parsed::Interface(it) => (&it.name, TypeKind::Interface, &it.description),
        Parsed::Union(it) => (&it.name, TypeKind::Union, &it.description),
    }
}

impl TextSchema {
    fn fields(&self, type_name: &str) -> &[parsed::Field<'static, String>] {
        match self.types.get(type_name) {
            Some(Parsed::Object(object)) => &object.fields,
            Some(Parsed::Interface(interface)) => &interface.fields,
            _ => &[],
        }
    }

    fn implementers(&self, interface: &String) -> Vec<Name> {
        let implements = |it: &Parsed<String>| matches!(it, Parsed::Object(object) if object.implements_interfaces.contains(interface));
        names(self.types.iter().filter(|(_, definition)| implements(definition)).map(|(name, _)| name))
    }
}

impl SchemaSource for TextSchema {
    fn root_type(&self, operation_type: OperationType) -> Option<Name> {
        let name = match (operation_type, &self.roots) {
            (OperationType::Query, Some(roots)) => roots.query.as_deref()?,
            (OperationType::Mutation, Some(roots)) => roots.mutation.as_deref()?,
            (OperationType::Subscription, Some(roots)) => roots.subscription.as_deref()?,
            (OperationType::Query, None) => "Query",
            (OperationType::Mutation, None) => "Mutation",
            (OperationType::Subscription, None) => "Subscription",
        };
        Some(name.into())
    }

    fn type_definition(&self, name: &str) -> Option<TypeDefinition> {
        let written = self.types.get(name)?;
        let (_, kind, description) = heading(written);
        let mut definition = TypeDefinition {
            name: name.into(),
            kind,
            description: description.as_deref().and_then(clean_description),
            members: Vec::new(),
            interfaces: Vec::new(),
            values: Vec::new(),
            input_fields: Vec::new(),
            one_of: false,
        };
        match written {
            Parsed::Scalar(_) => {}
            Parsed::Object(object) => definition.interfaces = names(&object.implements_interfaces),
            Parsed::Union(union) => definition.members = names(&union.types),
            Parsed::Interface(interface) => {
                definition.members = self.implementers(&interface.name);
                definition.interfaces = names(&interface.implements_interfaces);
            }
            Parsed::Enum(it) => {
                let lower = |it: &parsed::EnumValue<String>| EnumValue {
                    name: it.name.as_str().into(),
                    docs: docs(&it.description, &it.directives),
                };
                definition.values = it.values.iter().map(lower).collect();
            }
            Parsed::InputObject(input) => {
                definition.input_fields = input.fields.iter().map(input_value).collect();
                definition.one_of = input.directives.iter().any(|directive| directive.name == "oneOf");
            }
        }
        Some(definition)
    }

    fn field_definition(&self, type_name: &str, field_name: &str) -> Option<FieldDefinition> {
        let field = self.fields(type_name).iter().find(|field| field.name == field_name)?;
        Some(FieldDefinition {
            type_ref: type_ref(&field.field_type),
            docs: docs(&field.description, &field.directives),
            arguments: field.arguments.iter().map(input_value).collect(),
        })
    }

    fn type_names(&self) -> Vec<Name> {
        names(self.types.keys())
    }

    fn field_names(&self, type_name: &str) -> Vec<Name> {
        names(self.fields(type_name).iter().map(|field| &field.name))
    }

    fn directive_names(&self) -> Vec<Name> {
        self.directives.clone()
    }
}

fn names<'n>(names: impl IntoIterator<Item = &'n String>) -> Vec<Name> {
    names.into_iter().map(|name| name.as_str().into()).collect()
}

/// A blank one counts as none, as in npm/engine/values.ts.
fn clean_description(written: &str) -> Option<Text> {
    Some(written.trim()).filter(|text| !text.is_empty()).map(Into::into)
}

fn input_value(written: &parsed::InputValue<String>) -> InputValue {
    InputValue {
        name: written.name.as_str().into(),
        type_ref: type_ref(&written.value_type),
        docs: docs(&written.description, &written.directives),
        default: written.default_value.as_ref().map(|default| value(default, Position::default())),
    }
}

fn docs(description: &Option<String>, directives: &[parsed::Directive<String>]) -> Docs {
    let deprecated = directives.iter().find(|directive| directive.name == "deprecated");
    let reason = |directive: &parsed::Directive<String>| match directive.arguments.first() {
        Some((_, parsed::Value::String(reason))) => clean_description(reason).unwrap_or_default(),
        _ => "No longer supported".into(),
    };
    Docs { description: description.as_deref().and_then(clean_description), deprecation: deprecated.map(reason) }
}
