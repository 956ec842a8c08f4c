//! A root field's operation, and what its tool has beyond a generated one.

use super::RootField;
use super::outline::Outliner;
use super::tree::Tree;
use crate::ast::{self, Argument, Field, Name, Position, Selection, Value, Variable, Wrapping};
use crate::defaults::shown_default;
use crate::graph::{Graph, Link};
use crate::ir::{self, InputField, InputType, Leaf, Rules};
use crate::schema::{Docs, InputValue, Schema};
use crate::verdict::leads_to_writes;

/// Each argument is fed by a variable of its name.
pub fn synthesize(field: &RootField, link: &Link, tree: Tree) -> ast::Operation {
    let at = Position::default();
    let arguments = link.definition.arguments.iter();
    let argument = |it: &InputValue| Argument { at, name: it.name.clone(), value: Value::Variable(it.name.clone()) };
    let selection = Field {
        at,
        alias: None,
        name: link.name.clone(),
        arguments: arguments.clone().map(argument).collect(),
        directives: Vec::new(),
        selections: if link.is_leaf() { Vec::new() } else { tree.into_selections() },
    };
    ast::Operation {
        file: field.coordinate().into(),
        at,
        operation_type: field.operation_type,
        name: Some(field.operation_name.clone()),
        description: None,
        comment: Vec::new(),
        variables: arguments.map(variable).collect(),
        directives: Vec::new(),
        selections: vec![Selection::Field(selection)],
    }
}

/// A default is left to the API: introspection cannot always give its literal back, and the API may change it.
fn variable(argument: &InputValue) -> Variable {
    let mut type_ref = argument.type_ref.clone();
    let Wrapping { nullable_item, nullable_lists } = &mut type_ref.wrapping;
    *nullable_lists.last_mut().unwrap_or(nullable_item) |= argument.default.is_some();
    Variable {
        at: Position::default(),
        name: argument.name.clone(),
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

/// Says of each variable what its argument does, and adds the paths.
pub fn complete(operation: &mut ir::Operation, schema: &Schema, graph: &Graph, link: &Link) {
    for variable in &mut operation.variables {
        if let Some(argument) = link.definition.arguments.iter().find(|it| it.name == variable.name) {
            variable.docs = argument.docs.clone();
            variable.default = shown_default(argument.default.as_ref(), &argument.type_ref, schema);
            variable.wrapping = argument.type_ref.wrapping.clone();
        }
    }
    let argument = paths_argument(link);
    let Docs { description, deprecation } = &link.definition.docs;
    let undescribed = || {
        let keyword = operation.operation_type.keyword();
        format!("Runs the {keyword} `{}`, which returns `{}`.", link.name, link.definition.type_ref)
    };
    let parts = [
        Some(description.as_deref().map_or_else(undescribed, str::to_owned)),
        deprecation.as_ref().map(|reason| format!("Deprecated: {reason}")),
        (operation.operation_type == ast::OperationType::Mutation && leads_to_writes(graph, link))
            .then(|| "Each of its fields is a write, and only those that you name are run.".to_owned()),
        argument
            .as_ref()
            .map(|argument| format!("Paths for `{argument}`: {}", Outliner::for_anyone(graph, link).describe())),
    ];
    if let Some(tool) = &mut operation.tool {
        tool.description = parts.into_iter().flatten().reduce(|text, part| format!("{text}\n\n{part}"));
    }
    operation.projection = argument.map(|name| InputField {
        name,
        docs: Docs {
            description: Some("Paths to return, such as a.b. Default, and for a.*: main scalars".into()),
            deprecation: None,
        },
        default: None,
        required: false,
        rules: Rules::default(),
        wrapping: Wrapping { nullable_item: false, nullable_lists: vec![true] },
        item: InputType::Leaf(Leaf::String),
    });
}

/// Gives the root field the selection that it has in `other`.
pub fn select_as(operation: &mut ast::Operation, other: &ast::Operation) {
    if let ([Selection::Field(own)], [Selection::Field(theirs)]) =
        (&mut operation.selections[..], &other.selections[..])
    {
        own.selections.clone_from(&theirs.selections);
    }
}

/// For an operation that is only compiled for its result.
pub fn drop_variables(operation: &mut ast::Operation) {
    operation.variables.clear();
    for selection in &mut operation.selections {
        if let Selection::Field(field) = selection {
            field.arguments.clear();
        }
    }
}
