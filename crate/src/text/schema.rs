//! Answers the engine's questions from SDL, as npm/engine does from graphql-js's objects.

use super::definitions::{self, ByName, Definitions, Part, Type};
use super::{order, scopes, strings, syntax_error};
use crate::ast::{Directive, Name, OperationType, Text, TypeRef, Value};
use crate::diagnostic::{Diagnostic, Kind, Origin};
use crate::schema::{
    BUILT_IN_SCALARS, DirectiveDefinition, Docs, EnumValue, FieldDefinition, InputValue, SchemaSource, TypeDefinition,
    TypeKind,
};

const BUILT_IN: &str = "scalar Boolean scalar String
    directive @include(if: Boolean!) on FIELD directive @skip(if: Boolean!) on FIELD";

pub struct TextSchema<'s> {
    definitions: Definitions<'s>,
    is_sorted: bool,
}

/// Checks the syntax, and that each name is defined once. Otherwise the engine assumes that a schema is valid.
pub fn parse_schema<'s>(file: &str, source: &'s str) -> Result<TextSchema<'s>, Diagnostic> {
    let refuse = |fault: String, help: &str| {
        Err(Diagnostic::new(Kind::InvalidDocument, Origin::Project, format!("{file} {fault}"), help.into()))
    };
    let read = |source| definitions::read(source).map_err(|fault| syntax_error(file, *fault));
    // npm/engine/inaccessible.ts decides what that directive hides. To pass over it would offer those parts as tools.
    let is_directive =
        |before: &str| before.trim_end_matches(|it: char| it == ',' || it.is_whitespace()).ends_with(['@', '_', '/']);
    if source.match_indices("inaccessible").any(|(at, _)| is_directive(&source[..at])) {
        let help = "give the API schema, which the router serves and which has no such parts";
        return refuse("names `@inaccessible`, which the text front end does not apply".into(), help);
    }

    let (mut definitions, built_in) = (read(source)?, read(BUILT_IN)?);
    definitions.types.extend(built_in.types);
    for (name, directive) in built_in.directives {
        definitions.directives.entry(name).or_insert(directive);
    }
    // A schema has only the other built-in scalars that it uses.
    for name in definitions.undefined_names() {
        if !BUILT_IN_SCALARS.contains(&name) {
            return refuse(format!("does not define the type `{name}`"), "define it, or mend its name");
        }
        definitions.types.insert(name, Type::of(TypeKind::Scalar, ByName::default()));
    }
    definitions.add_implementers();
    Ok(TextSchema { definitions, is_sorted: false })
}

impl<'s> Definitions<'s> {
    fn undefined_names(&self) -> Vec<&'s str> {
        let mut undefined = ByName::default();
        let mut note = |name: &'s str| _ = self.types.contains_key(name) || undefined.insert(name, ()).is_none();
        self.roots.into_iter().flatten().for_each(&mut note);
        for definition in self.types.values().chain(self.directives.values().map(|(arguments, _)| arguments)) {
            definition.interfaces.iter().chain(&definition.members).for_each(|name| note(name));
            for part in definition.parts.values() {
                part.type_name().into_iter().for_each(&mut note);
                part.arguments.values().filter_map(Part::type_name).for_each(&mut note);
            }
        }
        undefined.into_keys().collect()
    }

    fn add_implementers(&mut self) {
        let objects = self.types.iter().filter(|(_, it)| it.kind == TypeKind::Object);
        let pairs = objects.flat_map(|(object, it)| it.interfaces.iter().map(|interface| (*interface, *object)));
        for (interface, object) in Vec::from_iter(pairs) {
            self.types[interface].members.push(object);
        }
    }
}

impl<'s> Part<'s> {
    fn type_name(&self) -> Option<&'s str> {
        self.type_ref.as_ref().map(|(name, _)| *name)
    }

    fn type_ref(&self) -> Option<TypeRef> {
        self.type_ref.clone().map(|(name, wrapping)| TypeRef { name: name.into(), wrapping })
    }

    fn docs(&self) -> Docs {
        let deprecation = applied(&self.directives, "deprecated").and_then(|it| match it.argument("reason") {
            Some(Value::String(reason)) => Some(strings::trimmed(reason).into()),
            Some(Value::Null) => None,
            _ => Some("No longer supported".into()),
        });
        Docs { description: strings::description(self.description), deprecation }
    }
}

impl<'s> TextSchema<'s> {
    /// Gives every list in the order of its names, as GraphQL Code Generator does unless it has `sort: false`.
    #[must_use]
    pub fn sorted(self) -> Self {
        Self { is_sorted: true, ..self }
    }

    fn in_order(&self, mut names: Vec<&'s str>) -> Vec<&'s str> {
        if self.is_sorted {
            names.sort_unstable_by(|this, that| order::compare(this, that));
        }
        names
    }

    fn keys<T>(&self, all: &ByName<'s, T>) -> Vec<&'s str> {
        self.in_order(all.keys().copied().collect())
    }

    fn fields(&self, type_name: &str) -> Option<&ByName<'s, Part<'s>>> {
        self.definitions.types.get(type_name).filter(|it| it.kind.is_composite()).map(|it| &it.parts)
    }

    fn input_values(&self, parts: &ByName<'s, Part<'s>>) -> Vec<InputValue> {
        let lower = |name: &str| {
            let part = &parts[name];
            let (type_ref, default) = (part.type_ref()?, part.default.clone());
            Some(InputValue { name: name.into(), is_inaccessible: false, type_ref, docs: part.docs(), default })
        };
        self.keys(parts).into_iter().filter_map(lower).collect()
    }
}

impl SchemaSource for TextSchema<'_> {
    /// As under GraphQL Code Generator, a type with a root's usual name is that root unless `schema` names another.
    fn root_type(&self, operation_type: OperationType) -> Option<Name> {
        let index = operation_type as usize;
        let name = self.definitions.roots[index].unwrap_or(["Query", "Mutation", "Subscription"][index]);
        self.definitions.types.contains_key(name).then(|| name.into())
    }

    fn type_definition(&self, name: &str) -> Option<TypeDefinition> {
        let Definitions { types, directives, .. } = &self.definitions;
        let (name, written) = match name.strip_prefix('@') {
            Some(name) => (name, &directives.get(name)?.0),
            None => (name, types.get(name)?),
        };
        let Type { kind, parts, .. } = written;
        let value = |name: &str| EnumValue { name: name.into(), is_inaccessible: false, docs: parts[name].docs() };
        Some(TypeDefinition {
            name: name.into(),
            kind: *kind,
            description: strings::description(written.description),
            is_inaccessible: false,
            specified_by: specified_by(&written.directives).filter(|_| *kind == TypeKind::Scalar),
            members: names(written.members.clone()),
            interfaces: names(self.in_order(written.interfaces.clone())),
            values: if *kind == TypeKind::Enum {
                self.keys(parts).into_iter().map(value).collect()
            } else {
                Vec::new()
            },
            input_fields: if *kind == TypeKind::Input { self.input_values(parts) } else { Vec::new() },
            one_of: *kind == TypeKind::Input && applied(&written.directives, "oneOf").is_some(),
            scopes: scopes::required(&written.directives, &self.definitions.links),
        })
    }

    fn field_definition(&self, type_name: &str, field_name: &str) -> Option<FieldDefinition> {
        let field = self.fields(type_name)?.get(field_name)?;
        let arguments = self.input_values(&field.arguments);
        Some(FieldDefinition {
            is_inaccessible: false,
            type_ref: field.type_ref()?,
            docs: field.docs(),
            arguments,
            scopes: scopes::required(&field.directives, &self.definitions.links),
        })
    }

    fn type_names(&self) -> Vec<Name> {
        names(self.keys(&self.definitions.types))
    }

    fn field_names(&self, type_name: &str) -> Vec<Name> {
        self.fields(type_name).map(|fields| names(self.keys(fields))).unwrap_or_default()
    }

    fn directive_definition(&self, name: &str) -> Option<DirectiveDefinition> {
        self.definitions.directives.get(name).map(|(_, definition)| definition.clone())
    }

    fn directive_names(&self) -> Vec<Name> {
        names(self.keys(&self.definitions.directives))
    }

    fn readable_types(&self) -> Vec<Name> {
        let (query, mutation) = (self.root_type(OperationType::Query), self.root_type(OperationType::Mutation));
        let (mut pending, mut found) = (Vec::from_iter(query.as_deref()), ByName::default());
        while let Some(name) = pending.pop() {
            let definition = &self.definitions.types[name];
            if definition.kind.is_composite() && Some(name) != mutation.as_deref() && found.insert(name, ()).is_none() {
                pending.extend(definition.parts.values().filter_map(Part::type_name).chain(definition.members.clone()));
            }
        }
        names(found.into_keys().collect())
    }
}

fn names(names: Vec<&str>) -> Vec<Name> {
    names.into_iter().map(Into::into).collect()
}

fn applied<'d>(directives: &'d [Directive], name: &str) -> Option<&'d Directive> {
    directives.iter().find(|directive| &*directive.name == name)
}

fn specified_by(directives: &[Directive]) -> Option<Text> {
    match applied(directives, "specifiedBy")?.argument("url")? {
        Value::String(url) if !url.is_empty() => Some(url.clone()),
        _ => None,
    }
}
