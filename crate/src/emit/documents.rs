//! The text that the runtime sends for an operation, and the allow-lists that are made of it.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::json::Json;
use super::json_text::in_defs;
use crate::ast::Name;
use crate::ir::{Operation, Program};
use crate::print;

pub struct Documents<'p> {
    program: &'p Program<'p>,
    fragments: BTreeMap<&'p Name, String>,
}

impl<'p> Documents<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self {
            program,
            fragments: program.fragments.iter().map(|(name, it)| (name, print::fragment(it.definition))).collect(),
        }
    }

    /// The operation, then the fragments that it reaches in order of name, as npm/runtime/module/documents.ts joins them.
    pub fn text(&self, operation: &Operation) -> String {
        self.program
            .fragments_of(operation)
            .into_iter()
            .fold(print::operation(&operation.definition), |text, name| text + "\n\n" + &self.fragments[name])
    }

    fn all(&self) -> impl Iterator<Item = (&'p Operation<'p>, String)> {
        self.program.operations.iter().map(|operation| (operation, self.text(operation)))
    }
}

fn hex_hash(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

pub fn document_id(text: &str) -> String {
    format!("sha256:{}", hex_hash(text))
}

#[inline(never)]
pub fn persisted_documents(program: &Program) -> String {
    Json::Map(Documents::new(program).all().map(|(_, text)| (document_id(&text), text.into())).collect())
        .pretty(&in_defs)
}

#[inline(never)]
pub fn apollo_manifest<'p>(program: &'p Program) -> String {
    let entry = |(operation, text): (&'p Operation, String)| {
        let kind = operation.operation_type.keyword();
        Json::object([
            ("id", hex_hash(&text).into()),
            ("name", (&*operation.name).into()),
            ("type", kind.into()),
            ("body", text.into()),
        ])
    };
    let operations = Documents::new(program).all().map(entry).collect();
    Json::object([
        ("format", "apollo-persisted-query-manifest".into()),
        ("version", 1.into()),
        ("operations", operations),
    ])
    .pretty(&in_defs)
}

#[inline(never)]
pub fn dataspace_permissions<'p>(program: &'p Program) -> String {
    let or_null = |text: &'p Option<Name>| text.as_deref().map_or(Json::Null, Json::from);
    let entry = |(operation, text): (&'p Operation, String)| {
        let checks = operation.permissions.check_selects.iter().map(|it| {
            Json::object([
                ("conditionValue", (&*it.condition).into()),
                ("typeName", or_null(&it.type_name)),
                ("description", or_null(&it.description)),
            ])
        });
        // Any other key stops DataSpace from loading the file.
        let conditions = operation
            .permissions
            .path_conditions
            .iter()
            .map(|(path, condition)| Json::object([("path", (&**path).into()), ("cond", (&**condition).into())]));
        Json::object([
            ("name", (&*operation.name).into()),
            ("body", text.into()),
            // Without it, DataSpace refuses each call of an operation that has no check.
            ("allowEmptyChecks", Json::Bool(operation.permissions.check_selects.is_empty())),
            ("checkSelects", checks.collect()),
            ("pathConditions", conditions.collect()),
        ])
    };
    Documents::new(program).all().map(entry).collect::<Json>().pretty(&in_defs)
}
