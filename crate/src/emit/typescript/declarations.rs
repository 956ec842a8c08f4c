//! The module's top-level statements. Each is a pure call that builds nothing until it is used.
//!
//! A schema is given its type, never left to infer it: inference is what makes generated Zod slow to type-check.

use super::builders::Builder;
use super::code::Code;
use super::scope::Declared;
use super::{Context, document_nodes};
use crate::ast::Name;
use crate::emit::json::Json;
use crate::emit::json_schema::{self, Definition, Owner};
use crate::emit::pages;
use crate::emit::{listing, sharing, tool_data};
use crate::ir::{Binding, Direction, Enum, Fragment, InputObject, Operation, ScalarForm, ShapeId};
use crate::options::DocumentMode;
use crate::print;

/// What comes before a type's name, and before its schema's. builders.rs says why some are `var`.
#[derive(Clone, Copy)]
struct Keywords(&'static str, &'static str);

const OF_OPERATION: Keywords = Keywords("export type ", "export const ");
const SHARED: Keywords = Keywords("export type ", "export var ");
const PRIVATE: Keywords = Keywords("type ", "const ");

/// Starts `type Name =`.
fn start_type<'c>(code: &'c mut Code, keywords: Keywords, names: &Declared, description: Option<&str>) -> &'c mut Code {
    code.statement().doc(description, &[]).all([keywords.0, &names.type_name, " ="])
}

/// Ends the type, and starts the call that builds its schema.
fn start_schema<'c>(code: &'c mut Code, keywords: Keywords, names: &Declared, builder: Builder) -> &'c mut Code {
    code.push(";").line().all([keywords.1, &names.schema]).built_by(builder).all(["<", &names.type_name, ">("])
}

fn end_schema(code: &mut Code, last_argument: Option<&str>) {
    last_argument.inspect(|text| _ = code.push(", ").string(text));
    code.push(");");
}

impl<'p> Context<'p> {
    /// A scalar's expression goes in a function, so that it is not run until it is needed.
    pub fn declare_scalars(&self, code: &mut Code) {
        for (&(name, direction), identifier) in &self.scalar_schemas {
            let form = &self.program.scalars[name].forms[&direction];
            let is_described = direction == Direction::Input || self.describes_outputs;
            let is_bare = json_schema::is_bare(self.program, name, direction);
            code.statement().all(["var ", identifier]).built_by(Builder::Scalar).push("(").block(|code| {
                code.line().push("name: ").string(name).push(if is_bare { ", isBare: true," } else { "," });
                match &form.zod {
                    _ if *form == ScalarForm::any_json() => &mut *code,
                    Some(expression) => code.line().all(["zod: (z) => (", expression, "),"]),
                    None => code.line().push("given: ").json(&Json::from(&form.json_schema)).push(","),
                };
                if let Some(bounds) = self.program.scalars[name].bounds {
                    code.line().push("bounds: ").json(&listing::bounds(bounds)).push(",");
                }
                if form.is_file() {
                    code.line().push("isFile: true,");
                }
                if form.has_patterns() {
                    code.line().push("convert: (given) => $patterns.withPatterns(given),");
                }
                let json = json_schema::listed_scalar(self.program, name, direction, is_described && !is_bare);
                code.line().push("json: ").json(&json).push(",");
                if let Some(description) = json_schema::unlisted_description(self.program, name, &json) {
                    code.line().push("description: ").string(description).push(",");
                }
            });
            code.push(");");
        }
    }

    pub fn declare_enum(&self, code: &mut Code, name: &str, definition: &Enum) {
        let names = &self.names.types[name];
        self.enum_type(start_type(code, SHARED, names, definition.description.as_deref()), definition);
        start_schema(code, SHARED, names, Builder::EnumOf).string(name).push(", ");
        code.strings(definition.values.iter().map(|value| &value.name));
        let description = json_schema::describe_enum(definition);
        let Some(count) = definition.excerpt() else { return end_schema(code, description.as_deref()) };
        match description {
            Some(text) => code.push(", ").string(&text),
            None => code.push(", undefined"),
        };
        code.push(&format!(", {count});"));
    }

    pub fn declare_input_object(&self, code: &mut Code, name: &str, object: &InputObject) {
        let names = &self.names.types[name];
        self.input_object_type(start_type(code, SHARED, names, object.description.as_deref()).push(" "), object);
        let builder = if object.one_of { Builder::OneOf } else { Builder::Input };
        start_schema(code, SHARED, names, builder).string(name).push(", ");
        self.input_fields(code, &object.fields);
        end_schema(code, object.description.as_deref());
    }

    pub fn declare_fragment(&mut self, code: &mut Code, name: &'p str, fragment: &Fragment) {
        let declared = self.names.fragments[name].declared.clone();
        self.declare_selection(code, Owner::Fragment(name), &declared, fragment.description.as_deref(), fragment.shape);
        code.line().all(["export var ", &self.names.fragments[name].document]).built_by(Builder::Fragment);
        code.push("(").block(|code| {
            code.line().push("name: ").string(name).push(",");
            let node = || document_nodes::fragment(fragment.definition);
            self.source(code, &print::fragment(fragment.definition), &fragment.spreads, node);
        });
        code.push(");");
    }

    pub fn declare_operation(&mut self, code: &mut Code, operation: &'p Operation) {
        let variables = &self.names.operations[&*operation.name].variables;
        self.variables_type(start_type(code, OF_OPERATION, variables, None).push(" "), &operation.variables);
        self.input_fields(start_schema(code, OF_OPERATION, variables, Builder::Variables), &operation.variables);
        code.push(");");

        let result = self.names.operations[&*operation.name].result.clone();
        self.declare_selection(code, Owner::Operation(&operation.name), &result, None, operation.result);

        let names = &self.names.operations[&*operation.name];
        let builder = if self.document_mode == DocumentMode::Node { Builder::DocumentNode } else { Builder::Document };
        let description = operation.description.as_deref();
        code.statement().doc(description, &[]).all(["export const ", &names.document]).built_by(builder);
        code.all(["(", &names.variables.schema, ", ", &names.result.schema, ", "]).block(|code| {
            self.policy(code, operation);
            let node = || document_nodes::operation(&operation.definition);
            self.source(code, &print::operation(&operation.definition), &operation.spreads, node);
        });
        code.push(");");
    }

    /// What the runtime enforces on every call of the operation.
    fn policy(&self, code: &mut Code, operation: &Operation) {
        for (key, value) in tool_data::operation(operation) {
            code.line().all([key, ": "]).json(&value).push(",");
        }
        if !operation.pages.is_empty() {
            code.line().push("pages: ").json(&pages::short_json(&operation.pages)).push(",");
        }
        if operation.bindings.is_empty() {
            return;
        }
        self.schema_function(code.line().push("bindings: "), |code| {
            code.enclosed("[", "],", |code| {
                for Binding { variable, source } in &operation.bindings {
                    code.line().push("{ variable: ").string(&variable.name).push(", from: ");
                    self.input_field(code.json(&listing::source(source)).push(", schema: "), variable, None);
                    code.push(" },");
                }
            });
        });
    }

    /// The shape of an operation or a fragment, after the unnamed shapes that it shares.
    fn declare_selection(
        &mut self,
        code: &mut Code,
        owner: Owner<'p>,
        names: &Declared,
        description: Option<&str>,
        id: ShapeId,
    ) {
        self.shared.clear();
        for (inner, label) in sharing::of_shape(self.program, id) {
            let declared = self.names.scope.claim_pair(&format!("{}_{label}", names.type_name));
            start_type(code, PRIVATE, &declared, None);
            self.declare_shape(code, PRIVATE, &declared, Some(Definition::Shared(owner, label)), inner);
            self.shared.insert(inner, declared);
        }
        let (keywords, definition) = match owner {
            Owner::Fragment(name) => (SHARED, Some(Definition::Fragment(name))),
            Owner::Operation(_) => (OF_OPERATION, None),
        };
        self.declare_shape(start_type(code, keywords, names, description), keywords, names, definition, id);
    }

    fn declare_shape(
        &self,
        code: &mut Code,
        keywords: Keywords,
        names: &Declared,
        key: Option<Definition>,
        id: ShapeId,
    ) {
        let shape = self.program.shape(id);
        self.shape_type(code.push(" "), shape);
        let builder = if self.program.has_branches(shape) { Builder::OutputUnion } else { Builder::Output };
        self.output_root(start_schema(code, keywords, names, builder), shape);
        end_schema(code, key.map(|definition| definition.key()).as_deref());
    }

    fn source<'n>(&self, code: &mut Code, text: &str, spreads: &[Name], node: impl FnOnce() -> Json<'n>) {
        code.line().push("text: ").template(text).push(",");
        if !spreads.is_empty() {
            code.line().push("fragments: () => [");
            code.separated(spreads, ", ", |code, name| _ = code.push(&self.names.fragments[&**name].document))
                .push("],");
        }
        if self.document_mode == DocumentMode::Node {
            code.line().push("node: () => (").json(&node()).push("),");
        }
    }
}
