//! The front end for Rust callers and fixtures: GraphQL text, read with graphql-parser.
//!
//! graphql-parser refuses some valid GraphQL, such as descriptions on operations, directives on variables and
//! nesting past 50. A schema with type extensions or `@inaccessible` is refused too. The npm plugin takes its host's
//! AST instead and has none of these limits.

mod documents;
mod schema;

use serde_json::Value;

pub use self::documents::parse_documents;
pub use self::schema::{TextSchema, parse_schema};
use crate::ast::Position;
use crate::diagnostic::{Diagnostic, Kind, Origin};
use crate::host::Host;

/// A host with no JavaScript: scalars are given as JSON Schemas, and names follow a built-in convention.
/// It takes those schemas and all patterns on trust.
pub struct NoHost;

impl Host for NoHost {
    fn zod_to_json_schema(&self, _: &str) -> Result<Value, String> {
        Err("a Zod expression needs JavaScript to evaluate it".into())
    }

    fn check_json_schema(&self, _: &Value) -> Result<(), String> {
        Ok(())
    }

    fn check_scalar_value(&self, _: Option<&str>, _: &Value, _: &Value) -> Result<(), String> {
        Ok(())
    }

    fn match_pattern(&self, _: &str, _: &str) -> Result<bool, String> {
        Ok(true)
    }

    fn convert_name(&self, _: &str) -> Result<String, String> {
        Err("this naming convention needs JavaScript to apply it".into())
    }

    fn sibling_plugins(&self) -> Vec<String> {
        Vec::new()
    }
}

/// graphql-parser gives the position only as part of its message: `... error at LINE:COLUMN`.
fn syntax_error(file: &str, error: &impl ToString) -> Diagnostic {
    let message = error.to_string();
    let (heading, detail) = message.split_once('\n').unwrap_or((&message, &message));
    let position = heading.rsplit(' ').next().and_then(|place| place.split_once(':'));
    let at = position.and_then(|(line, column)| Some(Position(line.parse().ok()?, column.parse().ok()?)));
    invalid_syntax(file, at.unwrap_or(Position(1, 1)), detail.trim().replace('\n', ". "))
}

fn invalid_syntax(file: &str, at: Position, message: String) -> Diagnostic {
    Diagnostic::new(Kind::InvalidDocument, Origin::source(&file.into(), at), message, "fix the syntax".into())
}

/// graphql-parser panics on a block string whose line starts with a space outside ASCII.
fn refuse_wide_indents(file: &str, source: &str) -> Result<(), Diagnostic> {
    let is_wide = |line: &str| {
        line.trim_start_matches([' ', '\t']).starts_with(|first: char| first.is_whitespace() && !first.is_ascii())
    };
    match source.lines().position(is_wide) {
        Some(index) => Err(invalid_syntax(
            file,
            Position(index as u32 + 1, 1),
            "this line is indented with a space outside ASCII".into(),
        )),
        None => Ok(()),
    }
}
