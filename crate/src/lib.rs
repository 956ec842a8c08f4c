//! Compiles GraphQL operations into typed MCP tools.
//!
//! ```
//! use graphql_codegen_mcp::{Project, generate, text};
//!
//! let schema = text::parse_schema("schema.graphql", "type Query { greeting: String! }")?;
//! let documents = text::parse_documents([("greet.graphql", "query greet { greeting }")])?;
//! let config = serde_json::json!({});
//!
//! let outcome = generate(&Project { schema: &schema, documents: &documents, config: &config, host: &text::NoHost });
//! assert!(outcome.content.unwrap().contains("export const GreetToolDefinition"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod ast;
mod build;
mod case;
mod check;
mod diagnostic;
pub mod diff;
mod emit;
mod graph;
mod hidden;
mod ir;
mod keywords;
mod limits;
mod options;
mod outcome;
mod print;
pub mod root_fields;
pub mod schema;
pub mod text;
#[cfg(all(feature = "npm", target_arch = "wasm32"))]
mod wasm;

use serde_json::Value;

use self::ast::Documents;
use self::diagnostic::Diagnostics;
pub use self::diagnostic::{Diagnostic, Kind, Origin, Severity};
use self::graph::Graph;
use self::options::Options;
use self::schema::{Schema, SchemaSource};

pub struct Project<'a> {
    pub schema: &'a dyn SchemaSource,
    pub documents: &'a Documents,
    /// The plugin's config, unchecked.
    pub config: &'a Value,
    pub host: &'a dyn Host,
}

/// What only the program around the engine can answer. An `Err` is a reason to show the user.
pub trait Host {
    fn zod_to_json_schema(&self, expression: &str) -> Result<Value, String>;
    fn check_json_schema(&self, json_schema: &Value) -> Result<(), String>;
    /// Applies a `namingConvention` that is a function.
    fn convert_name(&self, name: &str) -> Result<String, String>;
    /// The other plugins that write to the same file.
    fn sibling_plugins(&self) -> Vec<String>;
}

pub struct Outcome {
    /// Absent if any diagnostic is an error.
    pub content: Option<String>,
    /// Errors first, then by position.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn generate(project: &Project) -> Outcome {
    let mut diagnostics = Diagnostics::default();
    let content = run_passes(project, &mut diagnostics);
    Outcome { content, diagnostics: diagnostics.into_sorted() }
}

fn run_passes(project: &Project, diagnostics: &mut Diagnostics) -> Option<String> {
    let options = Options::read(project.config, project.host, diagnostics);
    let schema = Schema::new(project.schema, &options.descriptions);
    let checked = check::check(project.documents, &schema, &options, diagnostics)?;
    let mut program = build::build(&checked, &schema, &options, diagnostics)?;
    outcome::derive(&mut program, &checked, &Graph::new(&schema), &options, diagnostics);
    let catalog = emit::Catalog::new(&program, &options, diagnostics);
    emit::review(&catalog, &options, diagnostics);
    let surroundings = emit::Surroundings::new(project, &options);
    let content = (!diagnostics.has_errors()).then(|| emit::emit(&catalog, &options, &surroundings, diagnostics));
    discard(catalog);
    discard(program);
    discard(checked);
    discard(schema);
    content
}

/// In the npm package each run has an instance of its own, whose memory goes all at once.
fn discard<T>(value: T) {
    if cfg!(feature = "npm") {
        std::mem::forget(value);
    }
}
