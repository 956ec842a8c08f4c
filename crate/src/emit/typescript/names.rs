//! Gives every declaration of the module its identifier.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::emit::OutputFile;
use crate::ir::{Operation, Program};

/// Keywords, globals and the module's own fixed names.
const RESERVED: &str = include_str!("reserved.txt");

/// What sibling plugins declare whatever the schema.
const SIBLING_HELPERS: &[&str] = &[
    "Maybe",
    "InputMaybe",
    "Exact",
    "MakeOptional",
    "MakeMaybe",
    "MakeEmpty",
    "Incremental",
    "Scalars",
    "Properties",
    "DocumentNode",
    "TypedDocumentNode",
    "TypedDocumentString",
];

/// A type and its Zod schema.
#[derive(Clone)]
pub struct Declared {
    pub type_name: String,
    pub schema: String,
}

pub struct FragmentNames {
    pub declared: Declared,
    pub document: String,
}

pub struct OperationNames {
    pub variables: Declared,
    pub result: Declared,
    pub document: String,
    pub tool: String,
}

pub struct Names<'p> {
    pub operations: FxHashMap<&'p str, OperationNames>,
    pub fragments: FxHashMap<&'p str, FragmentNames>,
    /// Enums and input objects.
    pub types: FxHashMap<&'p str, Declared>,
    pub tool_type: String,
    pub scope: Scope,
}

/// The identifiers in use.
pub struct Scope {
    taken: FxHashSet<String>,
    /// Those of sibling plugins.
    foreign: FxHashSet<String>,
}

impl Scope {
    /// `wanted`, with `Mcp` before it if a sibling declares that, and `_` after it until it is free.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.replace(|it: char| !it.is_ascii_alphanumeric() && it != '$', "_");
        if self.foreign.contains(&name) {
            name.insert_str(0, "Mcp");
        } else if !name.starts_with(|first: char| !first.is_ascii_digit()) {
            name.insert(0, '_');
        }
        while self.foreign.contains(&name) || !self.taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    /// The schema follows its type in giving way, so that the two read as a pair.
    pub fn claim_pair(&mut self, wanted: &str) -> Declared {
        let mut base = wanted.to_owned();
        while self.taken.contains(&base) || self.taken.contains(&[&base, "Schema"].concat()) {
            base.push('_');
        }
        Declared { type_name: self.claim(&base), schema: self.claim(&[&base, "Schema"].concat()) }
    }
}

/// The names that graphql-codegen's own plugins would choose.
struct Wanted<'s>(&'s OutputFile<'s>);

impl Wanted<'_> {
    fn name(&self, name: &str, suffix: &str) -> String {
        self.0.convert_name(&[name, suffix].concat())
    }

    fn result(&self, operation: &Operation) -> String {
        self.0.operation_type_name(operation, "")
    }

    fn variables(&self, operation: &Operation) -> String {
        self.0.operation_type_name(operation, "Variables")
    }

    fn of_siblings(&self, program: &Program) -> FxHashSet<String> {
        let operations = || program.operations.iter();
        let schema_types = || self.0.schema_type_names.iter().map(|name| self.name(name, ""));
        let fragments = |suffix| program.fragments.keys().map(move |name| self.name(name, suffix));
        let mut names = FxHashSet::default();
        for sibling in &self.0.siblings {
            match sibling.as_str() {
                "typescript" => names.extend(schema_types()),
                "typescript-operations" => {
                    names.extend(
                        operations().flat_map(|it| [self.result(it), self.variables(it)]).chain(fragments("Fragment")),
                    );
                    names.extend(
                        program.enums.keys().chain(program.input_objects.keys()).map(|name| self.name(name, "")),
                    );
                }
                "typescript-validation-schema" => {
                    let results = operations().map(|it| self.result(it));
                    names.extend(schema_types().chain(results).map(|name| name + "Schema"));
                }
                // The plugins for clients declare documents as typed-document-node does.
                other if other == "typed-document-node" || other.starts_with("typescript-") => {
                    names
                        .extend(operations().map(|it| self.name(&it.name, "Document")).chain(fragments("FragmentDoc")));
                }
                _ => continue,
            }
            names.extend(SIBLING_HELPERS.iter().map(|name| (*name).to_owned()));
        }
        names
    }
}

impl<'p> Names<'p> {
    /// Operations choose first, then fragments, then the schema's types.
    pub fn new(program: &'p Program, output_file: &OutputFile) -> Self {
        let wanted = Wanted(output_file);
        let foreign = wanted.of_siblings(program);
        let is_tool_type_foreign = foreign.contains("ToolDefinition");
        let mut scope = Scope { taken: RESERVED.split_whitespace().map(str::to_owned).collect(), foreign };
        let tool_type = if is_tool_type_foreign { scope.claim("ToolDefinition") } else { "ToolDefinition".into() };

        let operation = |it: &'p Operation| {
            let names = OperationNames {
                variables: scope.claim_pair(&wanted.variables(it)),
                result: scope.claim_pair(&wanted.result(it)),
                document: scope.claim(&wanted.name(&it.name, "Document")),
                tool: scope.claim(&wanted.name(&it.name, "ToolDefinition")),
            };
            (&*it.name, names)
        };
        let operations = program.operations.iter().map(operation).collect();
        let fragment = |name: &'p str| {
            let declared = scope.claim_pair(&wanted.name(name, "Fragment"));
            (name, FragmentNames { declared, document: scope.claim(&wanted.name(name, "FragmentDoc")) })
        };
        let fragments = program.fragments.keys().map(|name| &**name).map(fragment).collect();
        let mut schema_types: Vec<&str> =
            program.enums.keys().chain(program.input_objects.keys()).map(|name| &**name).collect();
        schema_types.sort_unstable();
        let types = schema_types.into_iter().map(|name| (name, scope.claim_pair(&wanted.name(name, "")))).collect();
        Self { operations, fragments, types, tool_type, scope }
    }
}
