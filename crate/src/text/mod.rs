//! The front end that reads GraphQL text itself, for the `generate` and `start` commands and for Rust callers.
//!
//! It gives what the plugin's front end gives for the same text. It refuses a schema that has extensions or
//! `@inaccessible`, and knows no introspection types: for those the commands go on through graphql-js.

mod definitions;
mod documents;
mod order;
mod reader;
mod schema;
mod scopes;
mod strings;
mod values;

use serde_json::Value;

pub use self::documents::parse_documents;
use self::reader::Fault;
pub use self::schema::{TextSchema, parse_schema};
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

fn syntax_error(file: &str, Fault { at, message }: Fault) -> Diagnostic {
    Diagnostic::new(Kind::InvalidDocument, Origin::source(&file.into(), at), message, "fix the syntax".into())
}
