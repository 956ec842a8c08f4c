//! Emitters. They read the IR, never the schema.

mod json;
mod json_schema;
mod sharing;
mod typescript;

use crate::ast::Name;
use crate::case::pascal_case;
use crate::ir::Program;
use crate::options::{Emit, Naming, Options};
use crate::{Host, Project};

/// The code around the output, which generated names have to fit into.
pub struct Surroundings<'a> {
    naming: Naming,
    host: &'a dyn Host,
    /// The other plugins of the same file, without their npm scope.
    siblings: Vec<String>,
    /// What those plugins may declare a type for. Empty when there are none.
    schema_type_names: Vec<Name>,
}

impl<'a> Surroundings<'a> {
    pub fn new(project: &Project<'a>, options: &Options) -> Self {
        let short =
            |name: &String| name.rsplit('/').next().unwrap_or(name).trim_start_matches("graphql-codegen-").to_owned();
        let siblings: Vec<String> = project.host.sibling_plugins().iter().map(short).collect();
        let schema_type_names = if siblings.is_empty() { Vec::new() } else { project.schema.type_names() };
        Self { naming: options.naming, host: project.host, siblings, schema_type_names }
    }

    fn convert_name(&self, name: &str) -> String {
        match self.naming {
            Naming::PascalCase => pascal_case(name),
            Naming::Keep => name.to_owned(),
            Naming::Host => self.host.convert_name(name).unwrap_or_else(|_| name.to_owned()),
        }
    }
}

pub fn emit(program: &Program, options: &Options, surroundings: &Surroundings) -> String {
    match options.emit {
        Emit::TypeScript => typescript::module(program, options.document_mode, surroundings),
    }
}
