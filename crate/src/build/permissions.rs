//! DataSpace's rules. One with a wrong path would guard nothing, so that is an error.

use std::collections::{BTreeMap, BTreeSet};

use super::paths;
use crate::ast::Text;
use crate::check;
use crate::diagnostic::{Diagnostics, Kind};
use crate::ir::{Permissions, Program};
use crate::options::Located;

pub fn of(operation: &check::Operation) -> Permissions {
    let settings = &operation.settings;
    let mut by_path = BTreeMap::<Text, BTreeSet<&str>>::new();
    for (rule, _) in settings.path_conditions.iter().flatten() {
        by_path.entry(rule.path.clone()).or_default().insert(&rule.condition);
    }
    Permissions {
        check_selects: settings.check_selects.clone().unwrap_or_default(),
        path_conditions: by_path.into_iter().map(|(path, conditions)| (path, all_of(conditions))).collect(),
    }
}

fn all_of(conditions: BTreeSet<&str>) -> String {
    match &Vec::from_iter(conditions)[..] {
        [only] => (*only).into(),
        several => format!("({})", several.join(") && (")),
    }
}

pub fn check_paths(program: &Program, checked: &[&check::Operation], diagnostics: &mut Diagnostics) {
    for (operation, source) in program.operations.iter().zip(checked) {
        for (_, Located { text, origin }) in source.settings.path_conditions.iter().flatten() {
            let found = if text.contains('*') {
                Err("spell out each key".into())
            } else {
                paths::resolve(program, operation.result, text)
            };
            if let Err(help) = found {
                diagnostics.report(
                    Kind::InvalidOption,
                    origin.clone(),
                    format!("`{}` does not select `{text}`", operation.name),
                    help,
                );
            }
        }
    }
}
