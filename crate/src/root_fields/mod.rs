//! Tools made of a schema's root fields. Each gets a synthesized operation, which goes through the usual passes.
//!
//! The work comes in three steps, so that a server pays only for what it lists and what is called.
//!
//! ```
//! use graphql_codegen_mcp::root_fields::{Api, Projection};
//! use graphql_codegen_mcp::text;
//!
//! let schema = text::parse_schema("schema.graphql", "type Query { me: User } type User { id: ID, name: String }")?;
//! let api = Api { schema: &schema, config: &serde_json::json!({}), host: &text::NoHost };
//!
//! let fields = api.list(&Default::default()).value.unwrap().fields;
//! let Some(Projection::Selected { text, .. }) = api.project(&fields[0], &[vec!["name".into()]]).value else { panic!() };
//! assert_eq!(text, "query me {\n  me { name }\n}");
//! # Ok::<(), graphql_codegen_mcp::Diagnostic>(())
//! ```

mod defaults;
mod ids;
mod listing;
mod names;
mod namespaces;
mod operation;
mod outline;
mod page_size;
mod resolve;
mod secrets;
mod starter;
mod tree;
mod writes;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::listing::{Listing, Patterns, SkippedField};
pub use self::outline::Outline;
use self::outline::Outliner;
pub use self::resolve::PathProblem;
use self::tree::Tree;
use crate::ast::{Documents, Name, OperationType};
use crate::case::pascal_case;
use crate::check::Checked;
use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Origin, Severity, quoted_list};
use crate::emit::{self, Catalog};
use crate::graph::{Graph, Link};
use crate::host::Host;
use crate::ir::{Direction, OutputType, Program, Shape};
use crate::options::Options;
use crate::options::scalars::{Mapping, mapping};
use crate::schema::{Schema, SchemaSource};
use crate::{build, check, print, verdict};

pub struct Api<'a> {
    pub schema: &'a dyn SchemaSource,
    /// Of the plugin's config: `scalarSchemas`, `inputSchemaBudget` and `clientProfile`.
    pub config: &'a Value,
    pub host: &'a dyn Host,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct RootField {
    #[cfg_attr(feature = "npm", tsify(type = "Exclude<OperationType, 'subscription'>"))]
    pub operation_type: OperationType,
    /// The fields that lead to it, as `pages` does in `pages { create }`.
    pub namespaces: Vec<Name>,
    pub name: Name,
    /// As GraphQL writes it.
    #[serde(rename = "type")]
    pub type_ref: String,
    pub operation_name: Name,
    pub tool_name: String,
    /// Every call needs one scope of each list. Its paths may need more.
    pub scopes: Vec<Vec<String>>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Projection {
    Selected {
        /// The operation as it is sent.
        text: String,
        /// JSON text: the operation as a manifest has it, but with no variables, and its shapes.
        result: String,
    },
    Refused {
        problems: Vec<PathProblem>,
    },
}

pub struct Answer<T> {
    /// Absent if any diagnostic is an error.
    pub value: Option<T>,
    pub diagnostics: Vec<Diagnostic>,
}

impl RootField {
    fn steps(&self) -> impl Iterator<Item = &str> {
        self.namespaces.iter().chain([&self.name]).map(|name| &**name)
    }

    fn path(&self) -> String {
        Vec::from_iter(self.steps()).join(".")
    }

    fn coordinate(&self) -> String {
        format!("{}.{}", pascal_case(self.operation_type.keyword()), self.path())
    }

    fn index_in(&self, program: &Program) -> Option<usize> {
        program.operations.binary_search_by_key(&&self.operation_name, |it| &it.name).ok()
    }

    /// A result has the namespaces' keys around the field's, so a model may start a path with them.
    fn below_namespaces<'p>(&self, path: &'p [String]) -> &'p [String] {
        let depth = self.namespaces.len();
        if self.steps().eq(path.iter().take(depth + 1)) { &path[depth..] } else { path }
    }
}

impl Api<'_> {
    /// The root fields that become tools.
    pub fn list(&self, patterns: &Patterns) -> Answer<Listing> {
        self.run(|run, diagnostics| listing::list(run, patterns, diagnostics))
    }

    /// The manifest of some listed fields' tools. Their operations select nothing, and leave the result open.
    pub fn describe(&self, fields: &[RootField]) -> Answer<String> {
        self.run(|run, diagnostics| {
            let documents = run.bare_documents(fields)?;
            let (_, mut program) = run.compile(&documents, diagnostics)?;
            for field in fields {
                let (route, index) = (run.route(field)?, field.index_in(&program)?);
                let about = run.about(field, route.last()?);
                operation::complete(&mut program.operations[index], run.schema, &run.graph, &route, about);
                let sizes = page_size::sizes(&run.graph, run.schema, &route, &program.operations[index]);
                page_size::apply(&mut program, index, &sizes, run.schema, run.host);
            }
            open_results(&mut program);
            warn_of_unmapped_inputs(&program, run.options, diagnostics);
            Some(emit::manifest::manifest(&Catalog::new(&program, run.options, diagnostics), run.options))
        })
    }

    /// For each of some listed fields, its operation with the default selection, as a file to start from.
    pub fn starters(&self, fields: &[RootField]) -> Answer<Vec<String>> {
        self.run(|run, diagnostics| {
            let documents = run.bare_documents(fields)?;
            let (_, program) = run.compile(&documents, diagnostics)?;
            let starter = |field: &RootField| {
                let route = run.route(field)?;
                let link = route.last()?;
                let tree = resolve::select(&run.graph, field.operation_type, link, &[]).ok()?;
                let sizes =
                    page_size::sizes(&run.graph, run.schema, &route, &program.operations[field.index_in(&program)?]);
                // Without a comment, a tool is described by its root field, which would be the namespace.
                let is_told = field.namespaces.is_empty() && run.advice_on_ids(field, link).is_none();
                let comment = if is_told { String::new() } else { run.about(field, link) };
                let place = (&link.definition.arguments[..], field.namespaces.len());
                Some(starter::print(run.schema, operation::synthesize(field, &route, tree), place, &sizes, &comment))
            };
            fields.iter().map(starter).collect()
        })
    }

    /// The operation that selects `paths`, or the default if there are none. Each step is a field or a member.
    pub fn project(&self, field: &RootField, paths: &[Vec<String>]) -> Answer<Projection> {
        self.run(|run, diagnostics| {
            let (route, depth) = (run.route(field)?, field.namespaces.len());
            let paths = Vec::from_iter(paths.iter().map(|path| field.below_namespaces(path)));
            let tree = match resolve::select(&run.graph, field.operation_type, route.last()?, &paths) {
                Ok(tree) => tree,
                Err(problems) => return Some(Projection::Refused { problems }),
            };
            let mut operation = operation::synthesize(field, &route, tree);
            // A result does not depend on the arguments, whose types may reach most of the schema.
            let mut bare = operation.clone();
            operation::drop_variables(&mut bare, depth);
            let documents = Documents { operations: vec![bare], fragments: Vec::new() };
            let (checked, mut program) = run.compile(&documents, diagnostics)?;
            verdict::derive(&mut program, &checked, &run.graph, run.options, diagnostics);
            build::require_scopes(&mut program, &checked, run.schema, diagnostics);
            let compiled = program.operations.first()?;
            // The verdict may add fields at any level, such as a namespace's own `ok`.
            let mut own = std::mem::replace(&mut operation.selections, compiled.definition.selections.clone());
            for level in 0..=depth {
                operation::field_at(&mut operation.selections, level)?.arguments =
                    std::mem::take(&mut operation::field_at(&mut own, level)?.arguments);
            }
            let result = emit::manifest::lone_operation(&program, compiled);
            Some(Projection::Selected { text: print::operation(&operation), result })
        })
    }

    /// What lies at one path, as far as a caller with these scopes may see it.
    pub fn look(&self, field: &RootField, path: &[String], scopes: &[String]) -> Answer<Outline> {
        self.run(|run, _| {
            let (link, path) = (run.link(field)?, field.below_namespaces(path));
            let outliner =
                Outliner::for_caller(&run.graph, &link, field.operation_type == OperationType::Mutation, scopes);
            Some(outliner.look(resolve::below_root(&run.graph, &link, path)))
        })
    }

    /// For one operation that a model wrote: the text to send, its verdict rules and its scopes, as JSON text.
    pub fn watch(&self, documents: &Documents) -> Answer<String> {
        self.run(|run, diagnostics| {
            let (checked, mut program) = run.compile(documents, diagnostics)?;
            verdict::derive(&mut program, &checked, &run.graph, run.options, diagnostics);
            build::require_scopes(&mut program, &checked, run.schema, diagnostics);
            Some(emit::manifest::watched(&program, program.operations.first()?))
        })
    }

    fn run<T>(&self, step: impl FnOnce(&Run, &mut Diagnostics) -> Option<T>) -> Answer<T> {
        let mut diagnostics = Diagnostics::default();
        let options = Options::read(self.config, self.host, &mut diagnostics);
        let schema = Schema::new(self.schema, &options.descriptions);
        let value = step(
            &Run {
                schema: &schema,
                options: &options,
                host: self.host,
                graph: Graph::new(&schema),
                keys: ids::Keys::default(),
            },
            &mut diagnostics,
        );
        Answer { value: value.filter(|_| !diagnostics.has_errors()), diagnostics: diagnostics.into_sorted() }
    }
}

struct Run<'a> {
    schema: &'a Schema<'a>,
    options: &'a Options,
    host: &'a dyn Host,
    graph: Graph<'a>,
    keys: ids::Keys,
}

impl Run<'_> {
    /// The field, after its namespaces.
    fn route(&self, field: &RootField) -> Option<Vec<Link>> {
        let mut parent = self.schema.root_type(field.operation_type)?;
        let step = |name| self.graph.link(&parent.name, name).inspect(|link| parent = link.target.clone());
        field.steps().map(step).collect()
    }

    fn link(&self, field: &RootField) -> Option<Link> {
        self.route(field)?.pop()
    }

    fn about(&self, field: &RootField, link: &Link) -> String {
        self.advice_on_ids(field, link).iter().fold(operation::about(field, link), |text, it| format!("{text}\n\n{it}"))
    }

    fn advice_on_ids(&self, field: &RootField, link: &Link) -> Option<String> {
        let record = if field.operation_type == OperationType::Mutation {
            writes::Answer::of(&self.graph, link).main_record()?
        } else {
            defaults::way_to_records(&self.graph, &link.target).last().unwrap_or(link).target.clone()
        };
        self.keys.advice(&self.graph, self.schema, &record)
    }

    /// Operations that select next to nothing, for what depends on the arguments alone.
    fn bare_documents(&self, fields: &[RootField]) -> Option<Documents> {
        let bare = |field| Some(operation::synthesize(field, &self.route(field)?, Tree::default()));
        Some(Documents { operations: fields.iter().map(bare).collect::<Option<_>>()?, fragments: Vec::new() })
    }

    /// Advice to the author of the operations is dropped, since they have none.
    fn compile<'d>(
        &self,
        documents: &'d Documents,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Checked<'d>, Program<'d>)> {
        let mut found = Diagnostics::default();
        let checked = check::check(documents, self.schema, self.options, &mut found);
        let program = checked
            .as_ref()
            .and_then(|checked| build::build(checked, self.schema, self.options, self.host, &mut found));
        for it in found.into_sorted() {
            if it.severity == Severity::Error || it.kind == Kind::UnknownOption {
                diagnostics.report(it.kind, it.origin, it.message, it.help);
            }
        }
        checked.zip(program)
    }
}

/// What a root field's object holds is up to each call.
fn open_results(program: &mut Program) {
    let roots = program.operations.iter().flat_map(|operation| &program.shape(operation.result).common.fields);
    let objects: Vec<_> =
        roots.filter_map(|field| if let OutputType::Shape(id) = field.item { Some(id) } else { None }).collect();
    objects.into_iter().for_each(|id| program.shapes[id.0] = Shape::default());
}

fn warn_of_unmapped_inputs(program: &Program, options: &Options, diagnostics: &mut Diagnostics) {
    let is_unmapped = |name: &Name| matches!(mapping(&options.scalars, name, Direction::Input), Mapping::Unmapped);
    let inputs =
        program.scalars.iter().filter(|(_, it)| it.forms.contains_key(&Direction::Input) && it.bounds.is_none());
    let names = quoted_list(inputs.map(|(name, _)| name).filter(|name| is_unmapped(name)));
    if !names.is_empty() {
        let message = format!("arguments of unmapped scalars take any JSON, which the API judges: {names}");
        let help =
            "to tell the model more, give each a JSON Schema in `scalarSchemas`, such as { \"type\": \"string\" }";
        diagnostics.report(Kind::UnmappedScalar, Origin::Project, message, help);
    }
}
