//! Lets `last` work beside a `$first` that has a default. APIs refuse the two together, or give the end of the first page.

use crate::check::{self, Checked};
use crate::ir::{InputField, Operation, Page, Program};

/// Runs once the rules are known.
pub fn settle(program: &mut Program, sources: &[&check::Operation], checked: &Checked) {
    for (operation, source) in program.operations.iter_mut().zip(sources) {
        for index in 0..operation.pages.len() {
            operation.pages[index].size = movable_default(&operation.pages[index], operation, source, checked);
        }
    }
}

/// The default of the forward size, if the runtime may send null for that and so loosens no bound.
fn movable_default(page: &Page, operation: &Operation, source: &check::Operation, checked: &Checked) -> Option<u32> {
    let variable = |path: &String| operation.variables.iter().find(|it| *it.name == **path);
    let (last, [one, other]) = (page.last.as_ref()?, &page.sizes[..]) else { return None };
    let (first, last) = (variable(if one == last { other } else { one })?, variable(last)?);
    let size = first.default.as_ref()?.parse().ok()?;
    let bounds = |it: &InputField| (it.rules.minimum, it.rules.maximum, it.rules.values.clone());
    let is_as_bounded = bounds(first) == bounds(last) || bounds(first) == (None, None, Vec::new());
    let allows_size = last.rules.maximum.is_none_or(|most| f64::from(size) <= most);
    (last.default.is_none() && is_as_bounded && allows_size && source.may_unset(&first.name, checked)).then_some(size)
}
