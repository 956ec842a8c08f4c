//! The text that the runtime sends for an operation, and the allow-lists that are made of it.

use std::collections::{BTreeMap, BTreeSet};

use sha2::{Digest, Sha256};

use super::json::Json;
use super::json_text::in_defs;
use crate::ast::Name;
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::ir::{Omission, Operation, Program};
use crate::print;

/// The most texts of one operation in an allow-list: those of ten filters that are each optional.
const MAX_TEXTS: usize = 1024;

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

    /// Each operation's whole text, and then the shorter ones that its calls can send.
    fn all_sent(&self) -> impl Iterator<Item = (&'p Operation<'p>, String)> {
        self.all().flat_map(|(operation, text)| {
            let cases = absences(operation).unwrap_or_else(|| [BTreeSet::new()].into());
            cases.into_iter().map(move |absent| (operation, without(&text, &operation.omissions, &absent)))
        })
    }
}

/// One set of absent variables for each text that a call can send, unless there are too many.
fn absences<'p>(operation: &'p Operation) -> Option<BTreeSet<BTreeSet<&'p Name>>> {
    let mut cases = BTreeSet::from([BTreeSet::new()]);
    for Omission { absent, .. } in &operation.omissions {
        let more = Vec::from_iter(cases.iter().map(|case| case.iter().copied().chain(absent).collect()));
        cases.extend(more);
        if cases.len() > MAX_TEXTS {
            return None;
        }
    }
    Some(cases)
}

/// As npm/runtime/call/omissions.ts cuts it.
fn without(text: &str, omissions: &[Omission], absent: &BTreeSet<&Name>) -> String {
    if absent.is_empty() {
        return text.into();
    }
    let units = Vec::from_iter(text.encode_utf16());
    let (mut kept, mut from) = (Vec::new(), 0);
    for Omission { range, absent: needed } in omissions {
        if range.start >= from && needed.iter().all(|name| absent.contains(name)) {
            kept.extend(&units[from..range.start]);
            from = range.end;
        }
    }
    kept.extend(&units[from..]);
    String::from_utf16_lossy(&kept)
}

#[inline(never)]
pub fn report_unlisted_texts(program: &Program, diagnostics: &mut Diagnostics) {
    for operation in program.operations.iter().filter(|it| absences(it).is_none()) {
        let message = format!(
            "a call of `{}` leaves out each filter whose variables are all absent, and the allow-list will refuse that \
             shorter text, since there are over {MAX_TEXTS} such texts",
            operation.name
        );
        let help = "pass the whole object as one variable, as in `filter: $filter`, or make a variable in it required";
        let origin = Origin::source(&operation.definition.file, operation.definition.at);
        diagnostics.report(Kind::UnlistedText, origin, message, help);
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
    Json::Map(Documents::new(program).all_sent().map(|(_, text)| (document_id(&text), text.into())).collect())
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
    let operations = Documents::new(program).all_sent().map(entry).collect();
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
