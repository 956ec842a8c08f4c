//! Documents, tool definitions and the table of JSON Schema definitions.

use super::{Module, OperationNames, Part, text};
use crate::ast::{Name, OperationType};
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::directives::{FILE, PRIVATE};
use crate::emit::catalog::cut::Extent;
use crate::emit::catalog::{Catalog, Entry, ShownInput};
use crate::emit::json::Json;
use crate::emit::json_schema::{Definition, Owner};
use crate::emit::{listing, tool_data, verdict};
use crate::ir::{Binding, Direction, Operation, Page, Program, Tool};
use crate::options::ClientProfile;
use crate::print;

/// Python's tools give a model all of a result.
pub fn refuse_marks(program: &Program, diagnostics: &mut Diagnostics) {
    for operation in program.operations.iter().filter(|operation| operation.tool.is_some()) {
        for (directive, written) in [(PRIVATE, "private"), (FILE, FILE)] {
            if let Some(path) = program.marked_paths(operation, directive).first() {
                let message =
                    format!("Python cannot apply `@{written}`, and would give `{path}` to the model as it is");
                let help = format!("remove the field, or set `tools.{}.exclude` for this output", operation.name);
                let origin = Origin::source(&operation.definition.file, operation.definition.at);
                diagnostics.report(Kind::InvalidDirective, origin, message, help);
            }
        }
    }
}

/// A definition's text, then the fragments that it spreads.
fn source(printed: &str, spreads: &[Name]) -> String {
    let spreads: String = spreads.iter().map(|name| format!("    {},\n", text::string(name))).collect();
    format!("(\n    {},\n{spreads})\n", text::block(printed, ""))
}

fn table_key(definition: &Definition) -> String {
    let key = definition.key();
    match definition {
        Definition::Scalar(_, Direction::Input)
        | Definition::Enum(_, Direction::Input)
        | Definition::InputObject(_) => {
            format!("input {key}")
        }
        Definition::Shared(Owner::Operation(name), _) => format!("output {key} of {name}"),
        Definition::Scalar(_, Direction::Output)
        | Definition::Enum(_, Direction::Output)
        | Definition::Fragment(_)
        | Definition::Shared(Owner::Fragment(_), _) => format!("output {key}"),
    }
}

/// Names what a budget left of a definition, so that tools which cut it alike share it.
fn cut_label(extent: Option<&Extent>) -> String {
    let limit = |count: usize| if count == Extent::ALL { "all".into() } else { count.to_string() };
    extent.map_or("hidden".into(), |extent| format!("{}/{}", limit(extent.fields), limit(extent.description)))
}

/// The variables of the forward size, of `last` and of `before`, and the default of the first.
fn movable_default(page: &Page) -> Option<Json<'_>> {
    let (size, last) = (page.size?, page.last.as_deref()?);
    let first = page.sizes.iter().find(|it| *it != last)?;
    let before = page.before.as_deref().map_or(Json::Null, Json::from);
    Some(Json::Array(vec![first.as_str().into(), last.into(), before, size.into()]))
}

impl<'p> Module<'p> {
    pub fn declare_fragment_texts(&mut self) {
        for (name, fragment) in &self.program.fragments {
            let source = source(&print::fragment(fragment.definition), &fragment.spreads);
            self.support.include(Part::Fragments);
            self.statement(&format!("_fragments[{}] = {source}", text::string(name)));
        }
    }

    pub fn declare_verdict_rules(&mut self, result: &str, operation: &Operation) {
        let rules = verdict::json(&operation.verdict_rules).map(|rules| format!("    rules={},\n", text::json(&rules)));
        let is_write = operation.operation_type == OperationType::Mutation;
        if is_write || rules.is_some() {
            let (name, is_write) = (text::string(&operation.tool_name), if is_write { "True" } else { "False" });
            let rules = rules.unwrap_or_default();
            self.support.include(Part::Verdict);
            self.late_statement(&format!(
                "_JudgedResponse(\n    {result},\n    {name},\n    is_write={is_write},\n{rules})\n"
            ));
        }
    }

    pub fn declare_document(&mut self, name: &str, operation: &Operation) {
        let printed = print::operation(&operation.definition);
        self.statement(&match &operation.spreads[..] {
            [] => format!("{name} = {}\n", text::block(&printed, "")),
            spreads => format!("{name} = _document{}", source(&printed, spreads)),
        });
    }

    pub fn declare_tool(&mut self, catalog: &Catalog<'p>, entry: &Entry<'p>, tool: &'p Tool, names: &OperationNames) {
        let operation = entry.operation;
        let (input, cut) = self.shown_input(catalog, entry);
        let binding = |Binding { variable, source }: &'p Binding| {
            Json::object([("variable", (&*variable.name).into()), ("from", listing::source(source))])
        };
        let is_strict = self.client_profile == ClientProfile::OpenAiStrict;
        if is_strict {
            self.support.include(Part::Strict);
        }
        let list = |items: Json| (items != Json::Array(Vec::new())).then(|| text::json(&items));
        let settings = [
            ("name", Some(text::string(&operation.tool_name))),
            ("title", Some(text::string(&tool.title))),
            ("description", tool.description.as_deref().map(text::lines)),
            ("operation_type", Some(text::string(operation.operation_type.keyword()))),
            ("operation_name", Some(text::string(&operation.name))),
            ("annotations", Some(text::json(&listing::annotations(tool)))),
            ("meta", tool.meta.as_ref().map(|meta| text::json(&meta.into()))),
            ("scopes", list(listing::scopes(&operation.scopes))),
            ("bindings", list(operation.bindings.iter().map(binding).collect())),
            ("omissions", tool_data::omissions(operation).as_ref().map(text::json)),
            ("pages", list(operation.pages.iter().filter_map(movable_default).collect())),
            ("cut", (!cut.is_empty()).then(|| text::json(&Json::Map(cut)))),
            ("input_schema", Some(text::schema(&input))),
            ("output_schema", entry.output.as_ref().map(text::schema)),
            ("decode", is_strict.then(|| "_read_strict".into())),
        ];
        let settings = settings.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value?)));
        let arguments = [&names.variables, &names.result, &names.document].into_iter().cloned().chain(settings);
        let arguments: String = arguments.map(|argument| format!("    {argument},\n")).collect();
        self.late_statement(&format!("{} = ToolDefinition(\n{arguments})\n", names.tool));
    }

    /// The root, and a label for each definition that is not shown whole.
    fn shown_input(&mut self, catalog: &Catalog<'p>, entry: &Entry<'p>) -> (Json<'p>, Vec<(String, Json<'p>)>) {
        let cut = match &entry.shown {
            ShownInput::Whole => return (entry.input.clone(), Vec::new()),
            ShownInput::Rewritten { schema, .. } => return (schema.clone(), Vec::new()),
            ShownInput::Cut(cut) => cut,
        };
        let bundle = cut.apply(&entry.input, &catalog.table);
        let mut labels = Vec::new();
        for (definition, shown) in bundle.definitions {
            if shown != catalog.table.definitions[&definition] {
                let label = cut_label(cut.types.get(&definition));
                self.cut_definitions.insert(format!("{} {label}", table_key(&definition)), shown);
                labels.push((definition.key(), label.into()));
            }
        }
        (bundle.root, labels)
    }

    pub fn declare_json_definitions(&mut self, catalog: &Catalog<'p>) {
        let mut all = std::mem::take(&mut self.cut_definitions);
        all.extend(catalog.table.definitions.iter().map(|(definition, json)| (table_key(definition), json.clone())));
        let lines: String =
            all.iter().map(|(key, schema)| format!("    {}: {},\n", text::string(key), text::schema(schema))).collect();
        if !lines.is_empty() {
            self.late_statement(&format!("_definitions = {{\n{lines}}}\n"));
        }
    }
}
