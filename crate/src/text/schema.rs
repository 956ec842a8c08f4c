//! Answers the engine's questions from SDL.

use std::collections::BTreeMap;

use graphql_parser::schema::{self as parsed, Definition, TypeDefinition as Parsed};

use super::documents::{type_ref, value};
use super::{refuse_wide_indents, syntax_error};
use crate::ast::{Name, OperationType, Position, Text};
use crate::diagnostic::{Diagnostic, Kind, Origin};
use crate::schema::{
    BUILT_IN_SCALARS, Docs, EnumValue, FieldDefinition, InputValue, SchemaSource, TypeDefinition, TypeKind,
};

pub struct TextSchema {
    roots: Option<parsed::SchemaDefinition<'static, String>>,
    types: BTreeMap<String, Parsed<'static, String>>,
    directives: Vec<parsed::DirectiveDefinition<'static, String>>,
}

/// Checks the syntax alone: the engine assumes that a schema is valid.
pub fn parse_schema(file: &str, source: &str) -> Result<TextSchema, Diagnostic> {
    refuse_wide_indents(file, source)?;
    refuse_inaccessible(file, source)?;
    let document = parsed::parse_schema::<String>(source).map_err(|error| syntax_error(file, &error))?.into_static();
    let built_in =
        BUILT_IN_SCALARS.map(|name| (name.to_owned(), Parsed::Scalar(parsed::ScalarType::new(name.to_owned()))));
    let mut schema = TextSchema { roots: None, types: built_in.into(), directives: Vec::new() };
    for definition in document.definitions {
        match definition {
            Definition::SchemaDefinition(roots) => schema.roots = Some(roots),
            Definition::DirectiveDefinition(directive) => schema.directives.push(directive),
            Definition::TypeDefinition(definition) => {
                _ = schema.types.insert(heading(&definition).0.to_owned(), definition)
            }
            Definition::TypeExtension(_) => {
                let message = format!("{file} extends a type, which the text front end does not read");
                let help = "merge each extension into its type".into();
                return Err(Diagnostic::new(Kind::InvalidDocument, Origin::Project, message, help));
            }
        }
    }
    Ok(schema)
}

/// npm/engine/inaccessible.ts decides what that directive hides. To pass over it here would offer those parts as tools.
fn refuse_inaccessible(file: &str, source: &str) -> Result<(), Diagnostic> {
    if !["@inaccessible", "__inaccessible", "/inaccessible/"].iter().any(|spelling| source.contains(spelling)) {
        return Ok(());
    }
    let message = format!("{file} names `@inaccessible`, which the text front end does not apply");
    let help = "give the API schema, which the router serves and which has no such parts".into();
    Err(Diagnostic::new(Kind::InvalidDocument, Origin::Project, message, help))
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

    fn implementers(&self, interface: &str) -> Vec<Name> {
        let implements = |it: &Parsed<String>| matches!(it, Parsed::Object(object) if object.implements_interfaces.iter().any(|it| it == interface));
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
        if let Some(name) = name.strip_prefix('@') {
            let directive = self.directives.iter().find(|directive| directive.name == name)?;
            let input_fields = input_values(&directive.arguments);
            return Some(TypeDefinition { input_fields, ..empty_definition(name, TypeKind::Input) });
        }
        let written = self.types.get(name)?;
        let (_, kind, description) = heading(written);
        let mut definition = TypeDefinition {
            description: description.as_deref().and_then(clean_description),
            ..empty_definition(name, kind)
        };
        match written {
            Parsed::Scalar(scalar) => definition.specified_by = specified_by(&scalar.directives),
            Parsed::Object(object) => definition.interfaces = names(&object.implements_interfaces),
            Parsed::Union(union) => definition.members = names(&union.types),
            Parsed::Interface(interface) => {
                definition.members = self.implementers(&interface.name);
                definition.interfaces = names(&interface.implements_interfaces);
            }
            Parsed::Enum(it) => {
                let lower = |it: &parsed::EnumValue<String>| EnumValue {
                    name: it.name.as_str().into(),
                    is_inaccessible: false,
                    docs: docs(&it.description, &it.directives),
                };
                definition.values = it.values.iter().map(lower).collect();
            }
            Parsed::InputObject(input) => {
                definition.input_fields = input_values(&input.fields);
                definition.one_of = input.directives.iter().any(|directive| directive.name == "oneOf");
            }
        }
        Some(definition)
    }

    fn field_definition(&self, type_name: &str, field_name: &str) -> Option<FieldDefinition> {
        let field = self.fields(type_name).iter().find(|field| field.name == field_name)?;
        Some(FieldDefinition {
            is_inaccessible: false,
            type_ref: type_ref(&field.field_type),
            docs: docs(&field.description, &field.directives),
            arguments: input_values(&field.arguments),
        })
    }

    fn type_names(&self) -> Vec<Name> {
        names(self.types.keys())
    }

    fn field_names(&self, type_name: &str) -> Vec<Name> {
        names(self.fields(type_name).iter().map(|field| &field.name))
    }

    fn directive_names(&self) -> Vec<Name> {
        use parsed::DirectiveLocation as On;
        const EXECUTABLE: [On; 8] = [
            On::Query,
            On::Mutation,
            On::Subscription,
            On::Field,
            On::FragmentDefinition,
            On::FragmentSpread,
            On::InlineFragment,
            On::VariableDefinition,
        ];
        let executable =
            self.directives.iter().filter(|directive| directive.locations.iter().any(|on| EXECUTABLE.contains(on)));
        names(executable.map(|directive| &directive.name))
    }
}

fn input_values(written: &[parsed::InputValue<String>]) -> Vec<InputValue> {
    let lower = |written: &parsed::InputValue<String>| InputValue {
        name: written.name.as_str().into(),
        is_inaccessible: false,
        type_ref: type_ref(&written.value_type),
        docs: docs(&written.description, &written.directives),
        default: written.default_value.as_ref().map(|default| value(default, Position::default())),
    };
    written.iter().map(lower).collect()
}

fn names<'n>(names: impl IntoIterator<Item = &'n String>) -> Vec<Name> {
    names.into_iter().map(|name| name.as_str().into()).collect()
}

/// A blank one counts as none, as in npm/engine/values.ts.
fn clean_description(written: &str) -> Option<Text> {
    Some(written.trim()).filter(|text| !text.is_empty()).map(Into::into)
}

fn empty_definition(name: &str, kind: TypeKind) -> TypeDefinition {
    TypeDefinition {
        name: name.into(),
        kind,
        description: None,
        is_inaccessible: false,
        specified_by: None,
        members: Vec::new(),
        interfaces: Vec::new(),
        values: Vec::new(),
        input_fields: Vec::new(),
        one_of: false,
    }
}

fn specified_by(directives: &[parsed::Directive<String>]) -> Option<Text> {
    match directives.iter().find(|directive| directive.name == "specifiedBy")?.arguments.first()? {
        (_, parsed::Value::String(url)) if !url.is_empty() => Some(url.as_str().into()),
        _ => None,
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
