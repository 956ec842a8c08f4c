//! The object types that a value in a result can have.

use std::rc::Rc;

use crate::ast::Name;
use crate::ir::Typename;
use crate::schema::{Schema, TypeDefinition, TypeKind};

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Member {
    Known(Name),
    /// A member that this interface or union may gain later.
    Future(Name),
}

/// Sorted, and never empty.
pub type Members = Rc<[Member]>;

impl Member {
    /// The type whose field definitions hold for it.
    pub fn type_name(&self) -> &Name {
        let (Self::Known(name) | Self::Future(name)) = self;
        name
    }

    pub fn meets(&self, condition: &TypeDefinition, schema: &Schema) -> bool {
        *self.type_name() == condition.name
            || match self {
                Self::Known(name) => condition.members.binary_search(name).is_ok(),
                Self::Future(name) => {
                    schema.type_definition(name).is_some_and(|it| it.interfaces.contains(&condition.name))
                }
            }
    }
}

pub fn of_types(definitions: &[Rc<TypeDefinition>], future_proof: bool) -> Members {
    united(definitions.iter().map(|it| of_type(it, future_proof)).collect())
}

fn of_type(definition: &TypeDefinition, future_proof: bool) -> Members {
    if definition.kind == TypeKind::Object {
        return [Member::Known(definition.name.clone())].into();
    }
    let future = (future_proof || definition.members.is_empty()).then(|| Member::Future(definition.name.clone()));
    definition.members.iter().cloned().map(Member::Known).chain(future).collect()
}

pub fn united(sets: Vec<Members>) -> Members {
    if let [only] = &sets[..] {
        return only.clone();
    }
    let mut members = sets.concat();
    members.sort();
    members.dedup();
    members.into()
}

pub fn is_subset(some: &[Member], all: &[Member]) -> bool {
    some.iter().all(|member| all.binary_search(member).is_ok())
}

/// What `__typename` can be for `some` out of `all` members.
pub fn typename(some: &[Member], all: &[Member]) -> Typename {
    let name = |member: &Member| match member {
        Member::Known(name) => Some(name.clone()),
        Member::Future(_) => None,
    };
    let others = || all.iter().filter(|member| some.binary_search(member).is_err()).filter_map(name).collect();
    Typename {
        names: some.iter().filter_map(name).collect(),
        or_any_except: matches!(some.last(), Some(Member::Future(_))).then(others),
    }
}
