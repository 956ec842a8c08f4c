//! Lowers graphql-parser's executable documents.

use graphql_parser::Pos;
use graphql_parser::query as parsed;

use super::{refuse_wide_indents, syntax_error};
use crate::ast::{self, Documents, OperationType, Position, Text, TypeRef};
use crate::diagnostic::Diagnostic;

/// Parses pairs of a file's name and its text.
pub fn parse_documents<'s>(files: impl IntoIterator<Item = (&'s str, &'s str)>) -> Result<Documents, Diagnostic> {
    let mut documents = Documents::default();
    for (name, source) in files {
        refuse_wide_indents(name, source)?;
        let document = parsed::parse_query::<String>(source).map_err(|error| syntax_error(name, &error))?;
        let file = File { name: name.into(), lines: source.trim_start_matches('\u{feff}').lines().collect() };
        for definition in &document.definitions {
            match definition {
                parsed::Definition::Operation(operation) => documents.operations.push(file.operation(operation)),
                parsed::Definition::Fragment(fragment) => documents.fragments.push(file.fragment(fragment)),
            }
        }
    }
    Ok(documents)
}

struct File<'s> {
    name: Text,
    lines: Vec<&'s str>,
}

impl File<'_> {
    fn operation(&self, operation: &parsed::OperationDefinition<String>) -> ast::Operation {
        use parsed::OperationDefinition::{Mutation, Query, SelectionSet, Subscription};
        let (operation_type, at, name, variables, applied, set): (_, _, _, &[_], &[_], _) = match operation {
            SelectionSet(set) => (OperationType::Query, set.span.0, &None, &[], &[], set),
            Query(it) => (
                OperationType::Query,
                it.position,
                &it.name,
                &it.variable_definitions,
                &it.directives,
                &it.selection_set,
            ),
            Mutation(it) => (
                OperationType::Mutation,
                it.position,
                &it.name,
                &it.variable_definitions,
                &it.directives,
                &it.selection_set,
            ),
            Subscription(it) => (
                OperationType::Subscription,
                it.position,
                &it.name,
                &it.variable_definitions,
                &it.directives,
                &it.selection_set,
            ),
        };
        ast::Operation {
            file: self.name.clone(),
            at: position(at),
            operation_type,
            name: name.as_deref().map(Into::into),
            description: None,
            comment: self.comment_above(at),
            variables: variables.iter().map(|variable| self.variable(variable)).collect(),
            directives: directives(applied),
            selections: selections(set),
        }
    }

    fn fragment(&self, fragment: &parsed::FragmentDefinition<String>) -> ast::Fragment {
        let parsed::TypeCondition::On(on) = &fragment.type_condition;
        ast::Fragment {
            file: self.name.clone(),
            at: position(fragment.position),
            name: fragment.name.as_str().into(),
            on: on.as_str().into(),
            description: None,
            comment: self.comment_above(fragment.position),
            directives: directives(&fragment.directives),
            selections: selections(&fragment.selection_set),
        }
    }

    fn variable(&self, variable: &parsed::VariableDefinition<String>) -> ast::Variable {
        let at = position(variable.position);
        let mut comment = self.comment_above(variable.position);
        if comment.is_empty() {
            comment.extend(self.comment_after(variable));
        }
        ast::Variable {
            at,
            name: variable.name.as_str().into(),
            type_ref: type_ref(&variable.var_type),
            default: variable.default_value.as_ref().map(|default| value(default, at)),
            description: None,
            comment,
            directives: Vec::new(),
        }
    }

    /// graphql-parser drops comments, so they are read from the lines.
    fn comment_above(&self, at: Pos) -> Vec<Text> {
        let Some((line, above)) = self.lines.get(..at.line).and_then(<[_]>::split_last) else { return Vec::new() };
        // graphql-parser counts a tab as eight columns.
        let indent: usize = line
            .chars()
            .map_while(|it| [(' ', 1), ('\t', 8)].iter().find(|(c, _)| *c == it).map(|(_, width)| width))
            .sum();
        let comments = above
            .iter()
            .rev()
            .map_while(|line| line.trim_start().strip_prefix('#'))
            .filter(|_| at.column == indent + 1);
        let mut comment: Vec<Text> = comments.map(Into::into).collect();
        comment.reverse();
        comment
    }

    fn comment_after(&self, variable: &parsed::VariableDefinition<String>) -> Option<Text> {
        let (_, rest) = self.lines.get(variable.position.line - 1)?.split_once(&format!("${}:", variable.name))?;
        let (between, comment) = rest
            .match_indices('#')
            .map(|(index, _)| rest.split_at(index))
            .find(|(it, _)| it.matches('"').count() % 2 == 0)?;
        (!between.contains(['$', ')'])).then(|| comment[1..].into())
    }
}

fn position(at: Pos) -> Position {
    Position(at.line.try_into().unwrap_or(u32::MAX), at.column.try_into().unwrap_or(u32::MAX))
}

pub fn type_ref(written: &parsed::Type<String>) -> TypeRef {
    written.to_string().into()
}

fn selections(set: &parsed::SelectionSet<String>) -> Vec<ast::Selection> {
    set.items.iter().map(selection).collect()
}

fn selection(selection: &parsed::Selection<String>) -> ast::Selection {
    match selection {
        parsed::Selection::Field(field) => ast::Selection::Field(ast::Field {
            at: position(field.position),
            alias: field.alias.as_deref().map(Into::into),
            name: field.name.as_str().into(),
            arguments: field.arguments.iter().map(|(name, it)| argument(name, it, position(field.position))).collect(),
            directives: directives(&field.directives),
            selections: selections(&field.selection_set),
        }),
        parsed::Selection::FragmentSpread(spread) => ast::Selection::Spread(ast::Spread {
            at: position(spread.position),
            name: spread.fragment_name.as_str().into(),
            directives: directives(&spread.directives),
        }),
        parsed::Selection::InlineFragment(inline) => ast::Selection::Inline(ast::InlineFragment {
            at: position(inline.position),
            on: inline.type_condition.as_ref().map(|parsed::TypeCondition::On(name)| name.as_str().into()),
            directives: directives(&inline.directives),
            selections: selections(&inline.selection_set),
        }),
    }
}

fn directives(applied: &[parsed::Directive<String>]) -> Vec<ast::Directive> {
    let lower = |directive: &parsed::Directive<String>| {
        let at = position(directive.position);
        let arguments = directive.arguments.iter().map(|(name, it)| argument(name, it, at)).collect();
        ast::Directive { at, name: directive.name.as_str().into(), arguments }
    };
    applied.iter().map(lower).collect()
}

/// graphql-parser keeps no position for an argument, so it takes its owner's.
fn argument(name: &str, written: &parsed::Value<String>, at: Position) -> ast::Argument {
    ast::Argument { at, name: name.into(), value: value(written, at) }
}

pub fn value(written: &parsed::Value<String>, at: Position) -> ast::Value {
    match written {
        parsed::Value::Null => ast::Value::Null,
        parsed::Value::Boolean(flag) => ast::Value::Boolean(*flag),
        parsed::Value::Int(number) => ast::Value::Int(number.as_i64().unwrap_or_default().to_string().into()),
        parsed::Value::Float(number) => ast::Value::Float(format!("{number:?}").into()),
        parsed::Value::String(text) => ast::Value::String(text.as_str().into()),
        parsed::Value::Enum(name) => ast::Value::Enum(name.as_str().into()),
        parsed::Value::Variable(name) => ast::Value::Variable(name.as_str().into()),
        parsed::Value::List(items) => ast::Value::List(items.iter().map(|item| value(item, at)).collect()),
        parsed::Value::Object(fields) => {
            ast::Value::Object(fields.iter().map(|(name, it)| argument(name, it, at)).collect())
        }
    }
}
