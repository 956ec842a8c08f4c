//! The file that an output goes into: its naming convention, and the other plugins that write to it.

use crate::ast::Name;
use crate::case::pascal_case;
use crate::host::Host;
use crate::ir::Operation;
use crate::options::{Naming, Options};
use crate::schema::SchemaSource;

pub struct OutputFile<'a> {
    naming: Naming,
    host: &'a dyn Host,
    /// The other plugins of the same file, without their npm scope.
    pub siblings: Vec<String>,
    /// What those plugins may declare a type for. Empty when there are none.
    pub schema_type_names: Vec<Name>,
}

impl<'a> OutputFile<'a> {
    pub fn new(host: &'a dyn Host, schema: &dyn SchemaSource, options: &Options) -> Self {
        let short =
            |name: &String| name.rsplit('/').next().unwrap_or(name).trim_start_matches("graphql-codegen-").to_owned();
        let siblings: Vec<String> = host.sibling_plugins().iter().map(short).collect();
        let schema_type_names = if siblings.is_empty() { Vec::new() } else { schema.type_names() };
        Self { naming: options.naming, host, siblings, schema_type_names }
    }

    pub fn convert_name(&self, name: &str) -> String {
        match self.naming {
            Naming::PascalCase => pascal_case(name),
            Naming::Keep => name.to_owned(),
            Naming::Host => self.host.convert_name(name).unwrap_or_else(|_| name.to_owned()),
        }
    }

    /// Codegen converts an operation's name twice for its types: alone, then with the suffix.
    pub fn operation_type_name(&self, operation: &Operation, suffix: &str) -> String {
        let kind = pascal_case(operation.operation_type.keyword());
        self.convert_name(&format!("{}{kind}{suffix}", self.convert_name(&operation.name)))
    }

    /// The pattern with which Zod checks a `format` of JSON Schema.
    pub fn format_pattern(&self, format: &str) -> Option<String> {
        let schema = serde_json::json!({ "type": "string", "format": format });
        let checked = self.host.zod_to_json_schema(&format!("z.fromJSONSchema({schema})")).ok()?;
        checked.get("pattern")?.as_str().map(str::to_owned)
    }
}
