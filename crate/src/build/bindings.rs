//! Variables that the model cannot set.

use super::values::{Fault, Values};
use crate::check;
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::host::Host;
use crate::ir::{Binding, InputField, InputType, Program, Source};

/// The variables that the caller gives, and those that it cannot.
pub fn split(
    variables: Vec<InputField>,
    operation: &check::Operation,
    diagnostics: &mut Diagnostics,
) -> (Vec<InputField>, Vec<Binding>) {
    let (mut free, mut bound) = (Vec::new(), Vec::new());
    for variable in variables {
        let settings = operation.settings.variables.get(&variable.name);
        let Some((source, origin)) = settings.and_then(|settings| settings.source.as_ref()) else {
            free.push(variable);
            continue;
        };
        let is_single_leaf = matches!(variable.item, InputType::Leaf(_)) && variable.wrapping.nullable_lists.is_empty();
        if matches!(source, Source::Header(_)) && !is_single_leaf {
            let message = format!("a header is text, and cannot fill the list or object `${}`", variable.name);
            diagnostics.report(
                Kind::InvalidOption,
                origin.clone(),
                message,
                "bind a variable that is a scalar or an enum",
            );
        }
        bound.push(Binding { variable, source: source.clone() });
    }
    (free, bound)
}

/// Holds each fixed value to its variable's type. A custom scalar is left to its Zod schema, on each call.
pub fn check_values(program: &Program, checked: &[&check::Operation], host: &dyn Host, diagnostics: &mut Diagnostics) {
    for (operation, source) in program.operations.iter().zip(checked) {
        for Binding { variable, source: bound } in &operation.bindings {
            if let Source::Value(value) = bound
                && let Err(Fault { help, .. }) = Values::of(program, host).check(variable, value)
            {
                let origin = source.settings.variables[&variable.name]
                    .source
                    .as_ref()
                    .map_or(Origin::Project, |(_, origin)| origin.clone());
                diagnostics.report(
                    Kind::InvalidOption,
                    origin,
                    format!("this is not a value of `${}`", variable.name),
                    help,
                );
            }
        }
    }
}
