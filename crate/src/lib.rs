//! Compiles GraphQL operations into typed MCP tools.
//!
//! ```
//! use graphql_codegen_mcp::{Project, generate, text};
//!
//! let schema = text::parse_schema("schema.graphql", "type Query { greeting: String! }")?;
//! let documents = text::parse_documents([("greet.graphql", "query greet { greeting }")])?;
//! let config = serde_json::json!({});
//!
//! let generated = generate(&Project { schema: &schema, documents: &documents, config: &config, host: &text::NoHost });
//! assert!(generated.content.unwrap().contains("export const GreetToolDefinition"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The npm package's allocator is the one exception.
#![cfg_attr(not(feature = "npm"), forbid(unsafe_code))]
#![deny(unsafe_code)]

pub mod ast;
mod build;
mod case;
mod check;
mod contract_format;
mod defaults;
mod diagnostic;
pub mod diff;
mod directives;
mod emit;
mod graph;
mod hidden;
mod host;
mod ir;
mod keywords;
mod limits;
mod options;
mod prepare;
mod print;
pub mod root_fields;
pub mod schema;
mod settings;
pub mod text;
mod verdict;
#[cfg(all(feature = "npm", target_arch = "wasm32"))]
mod wasm;

use serde_json::Value;

use self::ast::Documents;
use self::diagnostic::Diagnostics;
pub use self::diagnostic::{Diagnostic, Kind, Origin, Severity, SourceLine, summarize};
use self::graph::Graph;
pub use self::host::Host;
use self::options::Options;
use self::schema::{Schema, SchemaSource};

pub struct Project<'a> {
    pub schema: &'a dyn SchemaSource,
    pub documents: &'a Documents,
    /// The plugin's config, unchecked.
    pub config: &'a Value,
    pub host: &'a dyn Host,
}

pub struct Generated {
    /// Absent if any diagnostic is an error.
    pub content: Option<String>,
    /// Errors first, then by position.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn generate(project: &Project) -> Generated {
    let mut diagnostics = Diagnostics::default();
    let content = run_passes(project, &mut diagnostics);
    Generated { content, diagnostics: diagnostics.into_sorted() }
}

/// V8 compiles each function whole when it is first called, and a very long one slowly. So the large steps of these
/// passes, and those that only some outputs or options need, are `#[inline(never)]`.
fn run_passes(project: &Project, diagnostics: &mut Diagnostics) -> Option<String> {
    let options = Options::read(project.config, project.host, diagnostics);
    let schema = Schema::new(project.schema, &options.descriptions);
    let named = check::name_after_files(project.documents);
    check::check_operation_names(&named, &options, diagnostics);
    let documents = prepare::prepare(&named, &schema, &options, diagnostics);
    let checked = check::check(&documents, &schema, &options, diagnostics)?;
    let mut program = build::build(&checked, &schema, &options, project.host, diagnostics)?;
    build::describe_tools(&mut program, &checked, &options, project.host, diagnostics);
    verdict::derive(&mut program, &checked, &Graph::new(&schema), &options, diagnostics);
    build::require_scopes(&mut program, &checked, &schema, diagnostics);
    build::find_omissions(&mut program, &schema);
    let catalog = emit::Catalog::new(&program, &options, diagnostics);
    let output_file = emit::OutputFile::new(project.host, project.schema, &options);
    emit::review(&catalog, &options, &output_file, diagnostics);
    let content = (!diagnostics.has_errors()).then(|| emit::emit(&catalog, &options, &output_file, diagnostics));
    discard(catalog);
    discard((program, checked, schema));
    content
}

/// The npm package throws its whole instance away after a run, so there it would free each part for nothing.
fn discard<T>(value: T) {
    if cfg!(all(feature = "npm", target_arch = "wasm32")) {
        std::mem::forget(value);
    }
}
