//! A verdict is told to the model, so no rule may read what is private.

use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::ir::{Operation, OutputType, Path, Program, Rule, Sign, Step};

pub fn check(program: &Program, operation: &Operation, origin: &Origin, diagnostics: &mut Diagnostics) {
    for Rule { path, sign, messages, .. } in &operation.verdict_rules.rules {
        let holder =
            if matches!(sign, Sign::Values(_)) { Path(path.0[..path.0.len() - 1].to_vec()) } else { path.clone() };
        let mut read =
            std::iter::once(path.clone()).chain(messages.iter().map(|key| holder.and(Step::Key(key.clone()))));
        if let Some(path) = read.find(|path| is_private(program, operation, path)) {
            let message = format!(
                "`{}` is private, but it tells the model whether `{}` was refused",
                path.written(),
                operation.name
            );
            let help = "move `@private` to the fields that hold the data, or set `errorsAt: []`";
            return diagnostics.report(Kind::InvalidDirective, origin.clone(), message, help);
        }
    }
}

/// Whether the path ends at a private field, or passes one.
fn is_private(program: &Program, operation: &Operation, path: &Path) -> bool {
    let mut shapes = vec![operation.result];
    for step in &path.0 {
        let Step::Key(key) = step else { continue };
        let fields = std::mem::take(&mut shapes).into_iter().flat_map(|id| program.possible_fields(program.shape(id)));
        for field in fields.filter(|field| field.key == *key) {
            match field.item {
                _ if field.marks.is_private => return true,
                OutputType::Shape(id) if !shapes.contains(&id) => shapes.push(id),
                _ => {}
            }
        }
    }
    false
}
