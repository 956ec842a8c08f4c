//! Which column a variable filters by. The schema describes only the operator that it feeds, which all columns share.

use std::rc::Rc;

use crate::ast::{Name, Text};
use crate::schema::{InputValue, TypeDefinition};

/// An input type that has one of these holds the operators of one column.
const OPERATORS: &[&str] = &["eq", "_eq", "equals", "equalTo", "exact", "gte"];
const MAX_COLUMNS: usize = 4;

/// A field of an object that is written in a document.
pub struct Step {
    pub owner: Rc<TypeDefinition>,
    pub name: Name,
}

#[derive(PartialEq)]
pub struct Filter {
    /// The field that is filtered, unless it is a root field.
    field: Option<Name>,
    /// Its path through relations.
    column: String,
    operator: String,
    is_negated: bool,
}

impl Filter {
    /// `steps` lead from an argument to a variable.
    pub fn at(steps: &[Step], field: impl FnOnce() -> Option<Name>) -> Option<Self> {
        let has_operators = |step: &Step| step.owner.input_fields.iter().any(|it| OPERATORS.contains(&&*it.name));
        let comparison = steps.iter().position(has_operators);
        // Magento's filters have no `and`, and each operator has a type of its own.
        let is_named = |pair: &[Step]| pair.iter().all(|step| step.owner.name.contains("Filter"));
        let start = (steps.iter().position(|step| is_filter(&step.owner)))
            .or_else(|| comparison?.checked_sub(1))
            .or_else(|| steps.windows(2).position(is_named))?;
        let last = steps.len() - 1;
        let end = comparison.unwrap_or(if is_filter(&steps[last].owner) { steps.len() } else { last }).max(start);

        let is_not = |step: &Step| is_operator(&step.name, "not");
        let path = |steps: &[Step]| {
            let telling = steps.iter().filter(|it| !is_not(it) && !combinators(&it.owner).any(|name| *name == it.name));
            Vec::from_iter(telling.map(|step| &*step.name)).join(".")
        };
        let is_negated = steps[start..].iter().filter(|step| is_not(step)).count() % 2 == 1;
        let (column, operator) = (path(&steps[start..end]), path(&steps[end..]));
        (!column.is_empty()).then(|| Self { field: field(), column, operator, is_negated })
    }

    fn condition(&self) -> String {
        let operator = [if self.is_negated { "not " } else { "" }, &self.operator].concat();
        if operator.is_empty() { operator } else { format!(" ({})", operator.trim_end()) }
    }
}

/// Of a variable that feeds only these. `own` is the schema's description of the first.
pub fn describe(filters: &[&Filter], own: Option<Text>) -> Option<Text> {
    let first = filters.first()?;
    let is_column_itself = |it: &Filter| it.operator.is_empty() && !it.is_negated && !it.column.contains('.');
    if own.is_some() && filters.len() == 1 && is_column_itself(first) {
        return own;
    }
    let mut text = String::from("Filters");
    let shown = &filters[..filters.len().min(MAX_COLUMNS)];
    for (index, filter) in shown.iter().enumerate() {
        match (index.checked_sub(1).map(|before| shown[before]), &filter.field) {
            (Some(before), field) if before.field == *field => text += ",",
            (before, field) => {
                text += if before.is_some() { ", and" } else { "" };
                text += &field.as_ref().map_or(" by".into(), |field| format!(" {field} by"));
            }
        }
        text.extend([" ", &filter.column]);
        if shown.get(index + 1).is_none_or(|next| next.field != filter.field || next.condition() != filter.condition())
        {
            text += &filter.condition();
        }
    }
    if filters.len() > shown.len() {
        text += &format!(" and {} more", filters.len() - shown.len());
    }
    // The operator's words would be false of its negation, and of another operator.
    let own = own.filter(|_| filters.iter().all(|it| !it.is_negated && it.operator == first.operator));
    Some(own.map_or_else(|| format!("{text}."), |own| format!("{text}. {own}")).into())
}

/// It combines itself in two ways, as `and` and `or` do. A tree has only one list of itself.
fn is_filter(input: &TypeDefinition) -> bool {
    combinators(input).nth(1).is_some()
}

fn combinators(input: &TypeDefinition) -> impl Iterator<Item = &Name> {
    let combines = |it: &&InputValue| {
        !it.type_ref.wrapping.nullable_lists.is_empty() || is_operator(&it.name, "and") || is_operator(&it.name, "or")
    };
    input.input_fields.iter().filter(|it| it.type_ref.name == input.name).filter(combines).map(|it| &it.name)
}

fn is_operator(name: &str, operator: &str) -> bool {
    name.trim_start_matches('_').eq_ignore_ascii_case(operator)
}
