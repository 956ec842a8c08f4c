//! Finds fragment cycles, and nesting past the limits.

use rustc_hash::FxHashMap;

use super::definitions::Definitions;
use crate::ast::{Argument, Directive, Selection, Spread, Text, Value, Wrapping};
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::limits::{MAX_FIELD_DEPTH, MAX_LIST_DEPTH, MAX_NESTING};

#[derive(Clone, Copy, Default)]
struct Depth {
    fields: usize,
    nesting: usize,
}

impl Depth {
    fn plus(self, other: Self) -> Self {
        Self { fields: self.fields + other.fields, nesting: self.nesting + other.nesting }
    }

    fn max(self, other: Self) -> Self {
        Self { fields: self.fields.max(other.fields), nesting: self.nesting.max(other.nesting) }
    }
}

/// One definition on the way down: its depth so far, and the spreads that it has yet to follow.
struct Visit<'a> {
    name: &'a str,
    origin: Origin,
    file: &'a Text,
    depth: Depth,
    spreads: Vec<(&'a Spread, Depth)>,
}

impl<'a> Visit<'a> {
    fn new(name: &'a str, file: &'a Text, origin: Origin, selections: &'a [Selection]) -> Self {
        let mut visit = Self { name, origin, file, depth: Depth::default(), spreads: Vec::new() };
        visit.measure(selections, Depth::default());
        visit
    }

    fn measure(&mut self, selections: &'a [Selection], above: Depth) {
        for selection in selections {
            let (fields, arguments, directives, inner): (_, &[Argument], _, &[Selection]) = match selection {
                Selection::Field(field) => (1, &field.arguments, &field.directives, &field.selections),
                Selection::Inline(inline) => (0, &[], &inline.directives, &inline.selections),
                Selection::Spread(spread) => (0, &[], &spread.directives, &[]),
            };
            let here = above.plus(Depth { fields, nesting: 1 });
            self.depth = self.depth.max(here.plus(Depth { fields: 0, nesting: values_depth(arguments, directives) }));
            if let Selection::Spread(spread) = selection {
                self.spreads.push((spread, here));
            }
            self.measure(inner, here);
        }
    }
}

fn values_depth(arguments: &[Argument], directives: &[Directive]) -> usize {
    let arguments = arguments.iter().chain(directives.iter().flat_map(|directive| &directive.arguments));
    arguments.map(|argument| value_depth(&argument.value)).max().unwrap_or(0)
}

fn value_depth(value: &Value) -> usize {
    match value {
        Value::List(items) => 1 + items.iter().map(value_depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + values_depth(fields, &[]),
        Value::Null
        | Value::Boolean(_)
        | Value::Int(_)
        | Value::Float(_)
        | Value::String(_)
        | Value::Enum(_)
        | Value::Variable(_) => 0,
    }
}

pub fn check(definitions: &Definitions, diagnostics: &mut Diagnostics) {
    let mut walk = Walk { definitions, depths: FxHashMap::default(), diagnostics };
    for name in definitions.fragments.keys() {
        if !walk.depths.contains_key(&**name)
            && let Some(visit) = walk.enter(name)
        {
            walk.descend(visit, true);
        }
    }
    for (_, operation) in &definitions.operations {
        let name = operation.name.as_deref().unwrap_or(operation.operation_type.keyword());
        let mut visit =
            Visit::new(name, &operation.file, Origin::source(&operation.file, operation.at), &operation.selections);
        for variable in &operation.variables {
            let owner = || (format!("${}", variable.name), Origin::source(&operation.file, variable.at));
            check_lists(&variable.type_ref.wrapping, owner, walk.diagnostics);
            let nesting = variable.default.as_ref().map_or(0, value_depth);
            visit.depth =
                visit.depth.max(Depth { fields: 0, nesting: nesting.max(values_depth(&[], &variable.directives)) });
        }
        visit.depth = visit.depth.max(Depth { fields: 0, nesting: values_depth(&[], &operation.directives) });
        walk.descend(visit, false);
    }
}

/// `owner` gives the field or variable that has this type, and its place.
pub fn check_lists(wrapping: &Wrapping, owner: impl FnOnce() -> (String, Origin), diagnostics: &mut Diagnostics) {
    if wrapping.nullable_lists.len() > MAX_LIST_DEPTH {
        let (name, origin) = owner();
        let message = format!("the type of `{name}` nests lists deeper than the limit of {MAX_LIST_DEPTH}");
        diagnostics.report(
            Kind::LimitExceeded,
            origin,
            message,
            "give it fewer lists, or keep it out of your operations",
        );
    }
}

struct Walk<'a, 'd> {
    definitions: &'a Definitions<'a>,
    /// `None` while the fragment is on the path.
    depths: FxHashMap<&'a str, Option<Depth>>,
    diagnostics: &'d mut Diagnostics,
}

impl<'a> Walk<'a, '_> {
    fn enter(&mut self, name: &str) -> Option<Visit<'a>> {
        let fragment = self.definitions.fragments.get(name)?;
        self.depths.insert(&fragment.name, None);
        Some(Visit::new(
            &fragment.name,
            &fragment.file,
            Origin::source(&fragment.file, fragment.at),
            &fragment.selections,
        ))
    }

    /// Keeps its own stack, since a chain of fragments can be of any length.
    fn descend(&mut self, start: Visit<'a>, is_fragment: bool) {
        let mut path = vec![start];
        while let Some(mut visit) = path.pop() {
            let Some(&(spread, above)) = visit.spreads.last() else {
                let depth = self.within_limits(&visit);
                if is_fragment {
                    self.depths.insert(visit.name, Some(depth));
                }
                continue;
            };
            match self.depths.get(&*spread.name) {
                Some(Some(depth)) => visit.depth = visit.depth.max(above.plus(*depth)),
                Some(None) => self.report_cycle(&path, &visit, spread),
                None => {
                    if let Some(next) = self.enter(&spread.name) {
                        path.extend([visit, next]);
                        continue;
                    }
                }
            }
            visit.spreads.pop();
            path.push(visit);
        }
    }

    /// A definition that is too deep counts as flat from then on, so that those above it are not reported too.
    fn within_limits(&mut self, Visit { name, origin, depth, .. }: &Visit) -> Depth {
        let (what, limit) = if depth.fields > MAX_FIELD_DEPTH {
            ("fields", MAX_FIELD_DEPTH)
        } else if depth.nesting > MAX_NESTING {
            ("fields, fragments and values", MAX_NESTING)
        } else {
            return *depth;
        };
        let message = format!("`{name}` nests {what} deeper than the limit of {limit}");
        self.diagnostics.report(
            Kind::LimitExceeded,
            origin.clone(),
            message,
            "select less depth, or split it in two operations",
        );
        Depth::default()
    }

    fn report_cycle(&mut self, path: &[Visit], last: &Visit, spread: &Spread) {
        let names = path.iter().chain([last]).map(|visit| visit.name).skip_while(|name| *name != &*spread.name);
        let cycle = names.chain([&*spread.name]).collect::<Vec<_>>().join(" -> ");
        self.diagnostics.report(
            Kind::InvalidDocument,
            Origin::source(last.file, spread.at),
            format!("fragment `{}` spreads itself in a cycle: {cycle}", spread.name),
            "remove one of these spreads, and select the fields to a fixed depth",
        );
    }
}
