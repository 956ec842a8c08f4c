//! The schema's output types, as a graph to walk.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::{Name, OperationType};
use crate::schema::{FieldDefinition, InputValue, Schema, TypeDefinition, TypeKind};

pub struct Graph<'a> {
    schema: &'a Schema<'a>,
    query_type: Option<Name>,
    mutation_type: Option<Name>,
    field_names: RefCell<FxHashMap<Name, Rc<[Name]>>>,
    links: RefCell<FxHashMap<Name, Rc<[Link]>>>,
    readable: OnceCell<FxHashSet<Name>>,
}

/// A field, with the type that it leads to.
#[derive(Clone)]
pub struct Link {
    pub name: Name,
    pub definition: Rc<FieldDefinition>,
    pub target: Rc<TypeDefinition>,
}

impl Link {
    pub fn is_leaf(&self) -> bool {
        !self.target.kind.is_composite()
    }

    pub fn lists(&self) -> usize {
        self.definition.type_ref.wrapping.nullable_lists.len()
    }

    pub fn is_nullable(&self) -> bool {
        self.definition.type_ref.wrapping.is_nullable()
    }

    pub fn is_flag(&self) -> bool {
        &*self.target.name == "Boolean" && self.lists() == 0
    }

    /// It takes no arguments, and is not deprecated.
    pub fn is_plain(&self) -> bool {
        self.definition.arguments.is_empty() && self.definition.docs.deprecation.is_none()
    }

    pub fn needs_arguments(&self) -> bool {
        self.definition.arguments.iter().any(|argument| argument.is_required())
    }

    pub fn needs_scopes(&self) -> bool {
        !self.definition.scopes.is_empty() || !self.target.scopes.is_empty()
    }

    /// As a path writes it.
    pub fn step(&self) -> String {
        format!("{}{}", self.name, "[]".repeat(self.lists()))
    }
}

fn is_identifier(field: &str) -> bool {
    matches!(field, "id" | "_id" | "Id" | "ID" | "uuid")
}

impl<'a> Graph<'a> {
    pub fn new(schema: &'a Schema<'a>) -> Self {
        let root = |operation_type| schema.source.root_type(operation_type);
        Self {
            schema,
            query_type: root(OperationType::Query),
            mutation_type: root(OperationType::Mutation),
            field_names: RefCell::default(),
            links: RefCell::default(),
            readable: OnceCell::new(),
        }
    }

    pub fn link(&self, parent: &Name, name: &str) -> Option<Link> {
        // Introspection is no part of a result.
        let name: Name = Some(name).filter(|name| !name.starts_with("__"))?.into();
        let definition = self.schema.field_definition(parent, &name)?;
        Some(Link { name, target: self.schema.type_definition(&definition.type_ref.name)?, definition })
    }

    pub fn field_names(&self, parent: &TypeDefinition) -> Rc<[Name]> {
        let load = || self.schema.source.field_names(&parent.name).into();
        self.field_names.borrow_mut().entry(parent.name.clone()).or_insert_with(load).clone()
    }

    pub fn links(&self, parent: &TypeDefinition) -> Rc<[Link]> {
        let load = || {
            let names = self.field_names(parent);
            self.schema.load_fields(&parent.name, names.iter());
            names.iter().filter_map(|name| self.link(&parent.name, name)).collect()
        };
        self.links.borrow_mut().entry(parent.name.clone()).or_insert_with(load).clone()
    }

    pub fn has_field(&self, parent: &TypeDefinition, name: &str) -> bool {
        self.field_names(parent).iter().any(|field| &**field == name)
    }

    pub fn has_identifier(&self, parent: &TypeDefinition) -> bool {
        self.field_names(parent).iter().any(|name| is_identifier(name))
    }

    /// One that can be selected as it is.
    pub fn identifier(&self, parent: &TypeDefinition) -> Option<Name> {
        let names = self.field_names(parent);
        let mut links =
            names.iter().filter(|name| is_identifier(name)).filter_map(|name| self.link(&parent.name, name));
        links.find(|link| link.is_leaf() && link.is_plain()).map(|link| link.name)
    }

    /// Whether a fragment on `condition` applies to the type.
    pub fn is_a(&self, definition: &TypeDefinition, condition: &Name) -> bool {
        definition.name == *condition
            || definition.interfaces.contains(condition)
            || self.schema.type_definition(condition).is_some_and(|it| it.members.contains(&definition.name))
    }

    /// Whether some query can return the type. The first question is costly.
    pub fn is_readable(&self, definition: &TypeDefinition) -> bool {
        self.readable().contains(&definition.name)
    }

    /// Whether a type that a query can return, and that passes the test, has a field of this type. It is costly.
    pub fn is_held_by(&self, definition: &TypeDefinition, is_holder: impl Fn(&Name) -> bool) -> bool {
        let holders = self.readable().iter().filter(|name| is_holder(name));
        let mut holders = holders.filter_map(|name| self.schema.type_definition(name));
        holders.any(|holder| self.links(&holder).iter().any(|link| link.target.name == definition.name))
    }

    fn readable(&self) -> &FxHashSet<Name> {
        self.readable.get_or_init(|| self.schema.source.readable_types().into_iter().collect())
    }

    /// The fields that are worth telling a model of, in the schema's order.
    pub fn offered(&self, parent: &TypeDefinition) -> Vec<Link> {
        let is_offered = |link: &&Link| {
            link.definition.docs.deprecation.is_none() && !link.needs_arguments() && !self.holds_mutations(&link.target)
        };
        self.links(parent).iter().filter(is_offered).cloned().collect()
    }

    pub fn members(&self, parent: &TypeDefinition) -> Vec<Rc<TypeDefinition>> {
        let members = parent.members.iter().filter_map(|name| self.schema.type_definition(name));
        members.filter(|member| !self.holds_mutations(member)).collect()
    }

    pub fn member(&self, parent: &TypeDefinition, name: &str) -> Option<Rc<TypeDefinition>> {
        let name = parent.members.iter().find(|member| &***member == name)?;
        self.schema.type_definition(name).filter(|member| !self.holds_mutations(member))
    }

    /// Whether one of the values is of this type, or has it within `depth` input objects.
    pub fn takes(&self, values: &[InputValue], wanted: &Name, depth: usize) -> bool {
        values.iter().map(|value| &value.type_ref.name).any(|name| {
            let has_it = |input: Rc<TypeDefinition>| self.takes(&input.input_fields, wanted, depth - 1);
            name == wanted || (depth > 0 && self.schema.type_definition(name).is_some_and(has_it))
        })
    }

    /// Visits the values, and those within `depth` input objects of them. It enters each type once.
    pub fn visit_inputs(&self, values: &[InputValue], depth: usize, visit: &mut dyn FnMut(&InputValue)) {
        let mut seen = FxHashSet::default();
        let mut enter = |values: &[InputValue], is_last: bool| {
            values.iter().for_each(&mut *visit);
            let unseen = values.iter().filter(|it| !is_last && seen.insert(it.type_ref.name.clone()));
            Vec::from_iter(unseen.filter_map(|it| self.schema.type_definition(&it.type_ref.name)))
        };
        let mut objects = enter(values, depth == 0);
        for level in 1..=depth {
            objects = objects.iter().flat_map(|object| enter(&object.input_fields, level == depth)).collect();
        }
    }

    /// Whether the schema has an object type of this name, with an identifier.
    pub fn has_record(&self, name: &str) -> bool {
        self.schema.type_definition(&name.into()).is_some_and(|it| self.has_identifier(&it))
    }

    /// Whether a field of the Query type gives a list of this type.
    pub fn is_listed(&self, definition: &TypeDefinition) -> bool {
        let lists_it = |link: &Link| link.lists() > 0 && link.target.name == definition.name;
        self.schema.root_type(OperationType::Query).is_some_and(|query| self.links(&query).iter().any(lists_it))
    }

    pub fn is_query_type(&self, definition: &TypeDefinition) -> bool {
        self.query_type.as_ref() == Some(&definition.name)
    }

    /// Selecting a field of such a type would run a mutation that no policy has seen.
    pub fn holds_mutations(&self, definition: &TypeDefinition) -> bool {
        definition.kind == TypeKind::Object && self.mutation_type.as_ref() == Some(&definition.name)
    }
}
