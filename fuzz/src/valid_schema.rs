//! The plugin's host validates the schema, and the text front end does not. These are the rules that matter.

use std::collections::HashSet;

use graphql_codegen_mcp::ast::{Name, OperationType, TypeRef};
use graphql_codegen_mcp::schema::{InputValue, SchemaSource, TypeDefinition, TypeKind};

pub fn is_valid(schema: &dyn SchemaSource) -> bool {
    let rules = Rules(schema);
    let names = schema.type_names();
    schema.root_type(OperationType::Query).is_some_and(|root| rules.kind(&root) == Some(TypeKind::Object))
        && are_distinct_names(&names)
        && names.iter().filter_map(|name| schema.type_definition(name)).all(|it| rules.allow(&it))
}

struct Rules<'a>(&'a dyn SchemaSource);

impl Rules<'_> {
    fn kind(&self, name: &str) -> Option<TypeKind> {
        self.0.type_definition(name).map(|it| it.kind)
    }

    fn allow(&self, it: &TypeDefinition) -> bool {
        match it.kind {
            TypeKind::Scalar => true,
            TypeKind::Enum => !it.values.is_empty() && are_distinct_names(it.values.iter().map(|value| &value.name)),
            TypeKind::Input => !it.input_fields.is_empty() && self.allow_inputs(&it.input_fields),
            TypeKind::Object => self.allow_fields(&it.name),
            TypeKind::Interface => {
                self.allow_fields(&it.name)
                    && it.members.iter().all(|member| self.implements(member, &it.name))
                    && it.interfaces.iter().all(|parent| *parent != it.name && self.implements(&it.name, parent))
            }
            TypeKind::Union => {
                !it.members.is_empty()
                    && are_distinct_names(&it.members)
                    && it.members.iter().all(|member| self.kind(member) == Some(TypeKind::Object))
            }
        }
    }

    fn allow_inputs(&self, inputs: &[InputValue]) -> bool {
        are_distinct_names(inputs.iter().map(|input| &input.name))
            && inputs.iter().all(|input| self.kind(&input.type_ref.name).is_some_and(|kind| !kind.is_composite()))
    }

    fn allow_fields(&self, parent: &str) -> bool {
        let names = self.0.field_names(parent);
        !names.is_empty()
            && are_distinct_names(&names)
            && names.iter().filter_map(|name| self.0.field_definition(parent, name)).all(|field| {
                self.kind(&field.type_ref.name).is_some_and(|kind| kind != TypeKind::Input)
                    && self.allow_inputs(&field.arguments)
            })
    }

    fn implements(&self, implementer: &str, interface: &str) -> bool {
        self.kind(interface) == Some(TypeKind::Interface)
            && self.0.field_names(interface).iter().all(|name| {
                let fields = self.0.field_definition(implementer, name).zip(self.0.field_definition(interface, name));
                fields.is_some_and(|(own, promised)| self.is_subtype(&own.type_ref, &promised.type_ref))
            })
    }

    fn is_subtype(&self, own: &TypeRef, promised: &TypeRef) -> bool {
        let is_member = || self.0.type_definition(&promised.name).is_some_and(|it| it.members.contains(&own.name));
        own.wrapping.nullable_lists.len() == promised.wrapping.nullable_lists.len()
            && (own.name == promised.name
                || is_member()
                || self.0.type_definition(&own.name).is_some_and(|it| it.interfaces.contains(&promised.name)))
    }
}

fn are_distinct_names<'n>(names: impl IntoIterator<Item = &'n Name>) -> bool {
    let mut seen = HashSet::new();
    names.into_iter().all(|name| !name.starts_with("__") && seen.insert(name))
}
