//! Tells Apollo's `@private`, which keeps a field from the model, from an API's own directive of that name.

use std::borrow::Cow;

use super::reach::Definition;
use crate::ast::{Directive, Documents, Selection};
use crate::directives::{PRIVATE, TOOL};
use crate::schema::Schema;

const WRITTEN: &str = "private";

/// Renames each `@private` that is ours, so that later stages know it by its name alone.
pub fn claim(documents: &mut Cow<Documents>, schema: &Schema) {
    let mut is_written = false;
    let operations = documents.operations.iter().map(Definition::from);
    for definition in operations.chain(documents.fragments.iter().map(Definition::from)) {
        definition.each_directive(&mut |directive| is_written |= &*directive.name == WRITTEN);
    }
    let is_declared = |name: &str| schema.source.directive_names().iter().any(|declared| &**declared == name);
    // A schema that declares `@mcpTool` holds our declarations for editors, and `@private` is among those.
    if !is_written || (is_declared(WRITTEN) && !is_declared(TOOL)) {
        return;
    }
    let Documents { operations, fragments } = documents.to_mut();
    operations.iter_mut().for_each(|it| rename(&mut it.directives, &mut it.selections));
    fragments.iter_mut().for_each(|it| rename(&mut it.directives, &mut it.selections));
}

fn rename(directives: &mut [Directive], selections: &mut [Selection]) {
    directives.iter_mut().filter(|it| &*it.name == WRITTEN).for_each(|it| it.name = PRIVATE.into());
    for selection in selections {
        match selection {
            Selection::Field(field) => rename(&mut field.directives, &mut field.selections),
            Selection::Inline(inline) => rename(&mut inline.directives, &mut inline.selections),
            Selection::Spread(spread) => rename(&mut spread.directives, &mut []),
        }
    }
}
