//! Variables, and the input objects that they reach.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};

use super::{describe, leaves};
use crate::ast::{Name, OperationType};
use crate::check::{self, Variable};
use crate::defaults::{default_as_json, shown_default};
use crate::ir::{InputField, InputObject, InputType, Rules};
use crate::options::{Options, scalars};
use crate::schema::{Docs, InputValue, Schema, TypeDefinition, TypeKind};

pub struct Inputs<'c> {
    schema: &'c Schema<'c>,
    options: &'c Options,
    /// The types of which JSON can carry no value, each with a scalar that is the cause.
    uncarried: FxHashMap<Name, Name>,
}

impl<'c> Inputs<'c> {
    pub fn new(operations: &[check::Operation], schema: &'c Schema<'c>, options: &'c Options) -> Self {
        let hidden = scalars::uncarried(&options.scalars, schema).into_iter();
        let mut inputs = Self { schema, options, uncarried: hidden.map(|name| (name.clone(), name)).collect() };
        if !inputs.uncarried.is_empty() {
            let variables = operations.iter().flat_map(|operation| &operation.variables);
            inputs
                .spread_uncarried(&inputs.reach(variables.map(|variable| variable.named_type.name.clone()).collect()));
        }
        inputs
    }

    #[inline(never)]
    fn spread_uncarried(&mut self, objects: &[Rc<TypeDefinition>]) {
        let mut users = FxHashMap::<&Name, Vec<&TypeDefinition>>::default();
        for object in objects {
            object.input_fields.iter().for_each(|field| users.entry(&field.type_ref.name).or_default().push(object));
        }
        let mut pending: Vec<(Name, Name)> = self.uncarried.clone().into_iter().collect();
        while let Some((name, scalar)) = pending.pop() {
            for object in users.remove(&name).unwrap_or_default() {
                let is_lost = |field: &InputValue| self.uncarried.contains_key(&field.type_ref.name);
                let mut fields = object.input_fields.iter();
                let has_no_value =
                    if object.one_of { fields.all(is_lost) } else { fields.any(|it| it.is_required() && is_lost(it)) };
                if has_no_value && self.uncarried.insert(object.name.clone(), scalar.clone()).is_none() {
                    pending.push((object.name.clone(), scalar.clone()));
                }
            }
        }
    }

    /// The variables that a caller can give. Fails with a required one that JSON cannot carry, and the scalar at fault.
    pub fn variables(&self, operation: &check::Operation) -> Result<Vec<InputField>, (Name, Name)> {
        let mut fields = Vec::new();
        for Variable { definition, named_type, fed_description, .. } in &operation.variables {
            let required = !definition.type_ref.wrapping.is_nullable() && definition.default.is_none();
            match self.uncarried.get(&named_type.name) {
                Some(scalar) if required => return Err((definition.name.clone(), scalar.clone())),
                Some(_) => continue,
                None => {}
            }
            let configured = operation.settings.variables.get(&definition.name).and_then(|it| it.description.clone());
            let description = configured.or_else(|| describe::written(&definition.description, &definition.comment));
            let default = shown_default(definition.default.as_ref(), &definition.type_ref, self.schema);
            let description = description.or_else(|| match default {
                Some(_) => describe::without_default(fed_description.as_ref()?),
                None => fed_description.clone(),
            });
            fields.push(InputField {
                name: definition.name.clone(),
                docs: Docs { description, deprecation: None },
                default,
                required,
                rules: Rules::default(),
                wrapping: definition.type_ref.wrapping.clone(),
                item: self.input_type(named_type),
            });
        }
        Ok(fields)
    }

    /// What a mutation sends for each of `variables` that a call leaves out.
    pub fn defaults(&self, operation: &check::Operation, variables: &[InputField]) -> Map<String, Value> {
        if operation.definition.operation_type != OperationType::Mutation {
            return Map::new();
        }
        let default_of = |Variable { definition, .. }: &Variable| {
            let value = default_as_json(definition.default.as_ref()?, &definition.type_ref, self.schema)?;
            variables.iter().any(|it| it.name == definition.name).then(|| (definition.name.to_string(), value))
        };
        operation.variables.iter().filter_map(default_of).collect()
    }

    pub fn objects<'f>(&self, variables: impl Iterator<Item = &'f InputField>) -> BTreeMap<Name, InputObject> {
        let roots = variables.filter_map(|variable| match &variable.item {
            InputType::Object(name) => Some(name.clone()),
            InputType::Leaf(_) => None,
        });
        self.reach(roots.collect())
            .iter()
            .map(|definition| (definition.name.clone(), self.object(definition)))
            .collect()
    }

    fn reach(&self, mut pending: Vec<Name>) -> Vec<Rc<TypeDefinition>> {
        let mut seen = FxHashSet::default();
        let mut objects = Vec::new();
        while let Some(name) = pending.pop() {
            if !self.uncarried.contains_key(&name)
                && seen.insert(name.clone())
                && let Some(object) = self.schema.type_definition(&name).filter(|it| it.kind == TypeKind::Input)
            {
                pending.extend(object.input_fields.iter().map(|field| field.type_ref.name.clone()));
                objects.push(object);
            }
        }
        objects
    }

    fn object(&self, definition: &TypeDefinition) -> InputObject {
        let field = |field: &InputValue| {
            let mut wrapping = field.type_ref.wrapping.clone();
            if definition.one_of {
                wrapping.make_non_null();
            }
            Some(InputField {
                name: field.name.clone(),
                docs: field.docs.clone(),
                default: shown_default(field.default.as_ref(), &field.type_ref, self.schema),
                required: field.is_required(),
                rules: Rules::default(),
                wrapping,
                item: self.input_type(&*self.schema.type_definition(&field.type_ref.name)?),
            })
        };
        let carried = definition.input_fields.iter().filter(|it| !self.uncarried.contains_key(&it.type_ref.name));
        InputObject {
            description: definition.description.clone(),
            one_of: definition.one_of,
            fields: carried.filter_map(field).collect(),
        }
    }

    fn input_type(&self, definition: &TypeDefinition) -> InputType {
        match definition.kind {
            TypeKind::Input => InputType::Object(definition.name.clone()),
            TypeKind::Scalar | TypeKind::Enum | TypeKind::Object | TypeKind::Interface | TypeKind::Union => {
                InputType::Leaf(leaves::leaf(definition, self.options))
            }
        }
    }
}
