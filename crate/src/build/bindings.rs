//! Takes the variables that the server fills in out of a tool's input.

use crate::check;
use crate::diagnostic::{Diagnostics, Kind};
use crate::ir::{Binding, InputField, InputType, Source};

pub fn split(
    variables: Vec<InputField>,
    operation: &check::Operation,
    diagnostics: &mut Diagnostics,
) -> (Vec<InputField>, Vec<Binding>) {
    let (mut free, mut bound) = (Vec::new(), Vec::new());
    for variable in variables {
        let Some((source, origin)) = operation.settings.variables.get(&variable.name).and_then(|it| it.source.as_ref())
        else {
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
