//! What a federated schema keeps from its clients. npm/engine/inaccessible.ts is its twin.

use graphql_parser::schema::{Directive, Field, InputValue, Type, TypeDefinition as Parsed, Value};

use super::documents::type_ref;
use super::schema::TextSchema;

impl TextSchema {
    pub(super) fn is_marked(&self, directives: &[Directive<String>]) -> bool {
        directives.iter().any(|Directive { name, .. }| {
            name == "inaccessible" || name.ends_with("__inaccessible") || self.linked_names.contains(name)
        })
    }

    pub(super) fn hides_type(&self, name: &str) -> bool {
        self.types.get(name).is_some_and(|definition| match definition {
            Parsed::Scalar(it) => self.is_marked(&it.directives),
            Parsed::InputObject(it) => self.is_marked(&it.directives),
            Parsed::Object(it) => self.is_marked(&it.directives),
            Parsed::Interface(it) => self.is_marked(&it.directives),
            Parsed::Union(it) => self.is_marked(&it.directives),
            Parsed::Enum(it) => {
                self.is_marked(&it.directives)
                    || (!it.values.is_empty() && it.values.iter().all(|value| self.is_marked(&value.directives)))
            }
        })
    }

    pub(super) fn hides_input_value(&self, value: &InputValue<String>) -> bool {
        self.is_marked(&value.directives) || self.hides_type(&type_ref(&value.value_type).name)
    }

    pub(super) fn hides_field(&self, parent: &str, field: &Field<String>) -> bool {
        let is_required =
            |it: &InputValue<String>| matches!(it.value_type, Type::NonNullType(_)) && it.default_value.is_none();
        let marks_it =
            |member: &str| self.fields(member).iter().any(|it| it.name == field.name && self.is_marked(&it.directives));
        self.is_marked(&field.directives)
            || self.hides_type(&type_ref(&field.field_type).name)
            || field.arguments.iter().any(|argument| is_required(argument) && self.hides_input_value(argument))
            // Through the interface, it would be selected on that member too.
            || (matches!(self.types.get(parent), Some(Parsed::Interface(_)))
                && self.implementers(parent).iter().any(|member| marks_it(member)))
    }
}

/// The other names that the schema's `@link`, or the older `@core`, gives the directive.
pub(super) fn linked_names(directives: &[Directive<String>]) -> Vec<String> {
    let mut names = Vec::new();
    for link in directives {
        let argument = |name: &str| link.arguments.iter().find(|(key, _)| key == name).map(|(_, value)| value);
        let imports = match argument("import") {
            Some(Value::List(imports)) => imports.iter().collect(),
            only => Vec::from_iter(only),
        };
        for import in imports {
            if let Value::Object(import) = import
                && text(import.get("name")) == Some("@inaccessible")
            {
                names.extend(text(import.get("as")));
            }
        }
        if text(argument("url").or(argument("feature"))).is_some_and(|url| url.contains("/inaccessible/")) {
            names.extend(text(argument("as")));
        }
    }
    names.into_iter().map(|name| name.trim_start_matches('@').to_owned()).collect()
}

fn text<'v>(value: Option<&'v Value<String>>) -> Option<&'v str> {
    if let Some(Value::String(text)) = value { Some(text) } else { None }
}
