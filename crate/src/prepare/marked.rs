//! What `include: marked` keeps. The rest is never checked, so its faults stop nothing.

use rustc_hash::FxHashMap;

use super::reach::{Definition, reach};
use crate::ast::{Directive, Documents, Fragment, Operation, Selection, Value};
use crate::check::directives::is_misspelling;
use crate::diagnostic::nearest;
use crate::directives::TOOL;
use crate::options::Options;
use crate::schema::Schema;

/// The marked operations, `exclude`d or not, and the fragments that they reach.
#[inline(never)]
pub fn choose(written: &Documents, schema: &Schema, options: &Options) -> Documents {
    let declared = schema.source.directive_names();
    // A mark that is misspelt or on a root field is kept to be reported, or its tool would be missing with no word.
    let has_faulty_mark = |operation: &Operation| {
        operation.directives.iter().any(|directive| is_misspelling(&directive.name, &declared))
            || operation.selections.iter().map(Selection::directives).any(|directives| mark(directives).is_some())
    };
    let is_chosen = |operation: &&Operation| is_marked(operation, options) || has_faulty_mark(operation);
    let operations: Vec<Operation> = written.operations.iter().filter(is_chosen).cloned().collect();

    let mut by_name = FxHashMap::<&str, Vec<&Fragment>>::default();
    for fragment in &written.fragments {
        by_name.entry(&fragment.name).or_default().push(fragment);
    }
    let mut fragments = Vec::new();
    reach(operations.iter().map(Definition::from).collect(), |name| {
        // For an unknown name, the fragment that its error will suggest.
        let found = by_name.get(&**name).or_else(|| by_name.get(&*nearest(name, by_name.keys())?));
        let found = found.into_iter().flatten().copied();
        fragments.extend(found.clone().cloned());
        found
    });
    Documents { operations, fragments }
}

/// Whether the team asked for this operation's tool by name.
pub fn is_asked_for(operation: &Operation, options: &Options) -> bool {
    let configured = operation.name.as_ref().and_then(|name| options.tools.get(name)?.exclude);
    let written =
        || matches!(mark(&operation.directives).and_then(|mark| mark.argument("exclude")), Some(Value::Boolean(true)));
    is_marked(operation, options) && !configured.unwrap_or_else(written)
}

fn is_marked(operation: &Operation, options: &Options) -> bool {
    mark(&operation.directives).is_some()
        || operation.name.as_ref().is_some_and(|name| options.tools.contains_key(name))
}

fn mark(directives: &[Directive]) -> Option<&Directive> {
    directives.iter().find(|directive| &*directive.name == TOOL)
}
