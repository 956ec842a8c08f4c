//! A root field's operation, and what its tool has beyond a generated one.

use rustc_hash::FxHashSet;

use super::RootField;
use super::outline::Outliner;
use super::tree::Tree;
use crate::ast::{self, Argument, Field, Name, Position, Selection, Value, Variable, Wrapping};
use crate::case::pascal_case;
use crate::defaults::shown_default;
use crate::diagnostic::quoted_list;
use crate::graph::{Graph, Link};
use crate::ir::{self, InputField, InputType, Leaf, Rules};
use crate::schema::{Docs, InputValue, Schema};

/// The variables' names that are taken.
pub struct Names(pub FxHashSet<Name>);

impl Names {
    /// `name`, or else one such as `pageId`, after its owner.
    pub fn claim(&mut self, owner: &str, name: &Name) -> Name {
        let qualified = (0..).map(|count| format!("{owner}{}{}", pascal_case(name), "_".repeat(count)).into());
        std::iter::once(name.clone()).chain(qualified).find(|it| self.0.insert(it.clone())).unwrap_or_default()
    }
}

/// For each field of the route, its arguments with their variables' names. The last field's keep their own.
fn inputs(route: &[Link]) -> Vec<Vec<(Name, &InputValue)>> {
    let mut names = Names(FxHashSet::default());
    let mut all = Vec::new();
    for link in route.iter().rev() {
        all.insert(0, link.definition.arguments.iter().map(|it| (names.claim(&link.name, &it.name), it)).collect());
        names.0.extend(route.last().and_then(paths_argument));
    }
    all
}

/// `route` is the field after its namespaces. Each of their arguments is fed by a variable.
pub fn synthesize(field: &RootField, route: &[Link], tree: Tree) -> ast::Operation {
    let (at, inputs) = (Position::default(), inputs(route));
    let argument =
        |(name, it): &(Name, &InputValue)| Argument { at, name: it.name.clone(), value: Value::Variable(name.clone()) };
    let innermost = if route.last().is_some_and(Link::is_leaf) { Vec::new() } else { tree.into_selections() };
    let selections = route.iter().zip(&inputs).rev().fold(innermost, |selections, (link, inputs)| {
        let (name, arguments) = (link.name.clone(), inputs.iter().map(argument).collect());
        vec![Selection::Field(Field { at, alias: None, name, arguments, directives: Vec::new(), selections })]
    });
    ast::Operation {
        file: field.coordinate().into(),
        at,
        operation_type: field.operation_type,
        name: Some(field.operation_name.clone()),
        description: None,
        comment: Vec::new(),
        variables: inputs.into_iter().flatten().map(|(name, it)| variable(name, it)).collect(),
        directives: Vec::new(),
        selections,
    }
}

/// A default is left to the API: introspection cannot always give its literal back, and the API may change it.
pub fn variable(name: Name, argument: &InputValue) -> Variable {
    let mut type_ref = argument.type_ref.clone();
    let Wrapping { nullable_item, nullable_lists } = &mut type_ref.wrapping;
    *nullable_lists.last_mut().unwrap_or(nullable_item) |= argument.default.is_some();
    Variable {
        at: Position::default(),
        name,
        type_ref,
        default: None,
        description: None,
        comment: Vec::new(),
        directives: Vec::new(),
    }
}

/// The name of the argument that takes paths, which gives way to the field's own. A leaf has none.
fn paths_argument(link: &Link) -> Option<Name> {
    let mut name = "fields".to_owned();
    while link.definition.arguments.iter().any(|argument| *argument.name == name) {
        name.insert(0, '_');
    }
    (!link.is_leaf()).then(|| name.into())
}

/// What the schema says of the field, or else of where it is.
pub fn about(field: &RootField, link: &Link) -> String {
    let Docs { description, deprecation } = &link.definition.docs;
    let (keyword, path) = (field.operation_type.keyword(), field.path());
    let undescribed = || format!("Runs the {keyword} `{path}`, which returns `{}`.", link.definition.type_ref);
    let text = description.as_deref().map_or_else(undescribed, str::to_owned);
    deprecation.iter().fold(text, |text, reason| format!("{text}\n\nDeprecated: {reason}"))
}

/// Says of each variable what its argument does, and adds the paths to the description `about`.
pub fn complete(operation: &mut ir::Operation, schema: &Schema, graph: &Graph, route: &[Link], about: String) {
    let Some(link) = route.last() else { return };
    let mut unsent = Vec::new();
    for (name, argument) in inputs(route).into_iter().flatten() {
        if let Some(variable) = operation.variables.iter_mut().find(|it| it.name == name) {
            variable.docs = argument.docs.clone();
            variable.default = shown_default(argument.default.as_ref(), &argument.type_ref, schema);
            variable.wrapping = argument.type_ref.wrapping.clone();
        } else {
            unsent.push(name);
        }
    }
    let (argument, is_write) = (paths_argument(link), operation.operation_type == ast::OperationType::Mutation);
    let parts = [
        Some(about),
        // The schema's words may promise an upload, and a write without its file may clear the old one.
        (!unsent.is_empty()).then(|| format!("This tool cannot send {}, so it runs without.", quoted_list(&unsent))),
        argument.as_ref().map(|argument| {
            format!("Paths for `{argument}`: {}", Outliner::for_anyone(graph, link, is_write).describe())
        }),
    ];
    if let Some(tool) = &mut operation.tool {
        tool.description = parts.into_iter().flatten().reduce(|text, part| format!("{text}\n\n{part}"));
    }
    operation.projection = argument.map(|name| InputField {
        name,
        docs: Docs {
            description: Some("Paths to return, such as a.b. No path, or a.*, gives the main fields".into()),
            deprecation: None,
        },
        default: None,
        required: false,
        rules: Rules::default(),
        wrapping: Wrapping { nullable_item: false, nullable_lists: vec![true] },
        item: InputType::Leaf(Leaf::String),
    });
}

/// The field below `depth` namespaces.
pub fn field_at(selections: &mut [Selection], depth: usize) -> Option<&mut Field> {
    let [Selection::Field(field), ..] = selections else { return None };
    if depth == 0 { Some(field) } else { field_at(&mut field.selections, depth - 1) }
}

/// For an operation that is only compiled for its result.
pub fn drop_variables(operation: &mut ast::Operation, depth: usize) {
    operation.variables.clear();
    for level in 0..=depth {
        field_at(&mut operation.selections, level).into_iter().for_each(|field| field.arguments.clear());
    }
}
