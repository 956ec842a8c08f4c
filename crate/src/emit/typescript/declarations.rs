//! The module's top-level statements. Each is a pure call that builds nothing until it is used.
//!
//! A schema is given its type, never left to infer it: inference is what makes generated Zod slow to type-check.

use super::code::Code;
use super::names::Declared;
use super::{Context, document_nodes};
use crate::ast::Name;
use crate::emit::json::Json;
use crate::emit::json_schema::{Definition, Table};
use crate::emit::{listing, outcome, sharing};
use crate::ir::{Binding, Enum, Fragment, InputObject, Operation, Shape};
use crate::options::DocumentMode;
use crate::print;

pub const PURE: &str = " = /*@__PURE__*/ mcp.";
const EXPORT: &str = "export ";
const PRIVATE: &str = "";

/// Starts `type Name =`.
fn start_type<'c>(code: &'c mut Code, export: &str, names: &Declared, description: Option<&str>) -> &'c mut Code {
    code.statement().doc(description, &[]).all([export, "type ", &names.type_name, " ="])
}

/// Ends the type, and starts the call of the runtime's `builder` for its schema.
fn start_schema<'c>(code: &'c mut Code, export: &str, names: &Declared, builder: &str) -> &'c mut Code {
    code.push(";").line().all([export, "const ", &names.schema, PURE, builder, "<", &names.type_name, ">("])
}

impl<'p> Context<'p> {
    pub fn declare_scalars(&self, code: &mut Code) {
        for (&(name, direction), identifier) in &self.scalar_schemas {
            let scalar = &self.program.scalars[name];
            if !scalar.reuses_output(direction) {
                code.statement().doc(scalar.description.as_deref(), &[]).all(["const ", identifier, PURE]);
                self.scalar_schema(code, &scalar.forms[&direction]);
                code.push(";");
            }
        }
    }

    pub fn declare_enum(&self, code: &mut Code, name: &str, definition: &Enum) {
        let names = &self.names.types[name];
        self.enum_type(start_type(code, EXPORT, names, definition.description.as_deref()), definition);
        start_schema(code, EXPORT, names, "enumOf")
            .strings(definition.values.iter().map(|value| &value.name))
            .push(");");
    }

    pub fn declare_input_object(&self, code: &mut Code, name: &str, object: &InputObject) {
        let names = &self.names.types[name];
        self.input_object_type(start_type(code, EXPORT, names, object.description.as_deref()).push(" "), object);
        self.input_shape(
            start_schema(code, EXPORT, names, if object.one_of { "oneOf" } else { "input" }),
            &object.fields,
        );
        code.push(");");
    }

    pub fn declare_fragment(&mut self, code: &mut Code, name: &str, fragment: &Fragment) {
        let declared = self.names.fragments[name].declared.clone();
        self.declare_selection(code, &declared, fragment.description.as_deref(), self.program.shape(fragment.shape));
        code.line().all(["export const ", &self.names.fragments[name].document, PURE, "fragment("]).block(|code| {
            let node = || document_nodes::fragment(fragment.definition);
            self.source(code, &print::fragment(fragment.definition), &fragment.spreads, node);
        });
        code.push(");");
    }

    pub fn declare_operation(&mut self, code: &mut Code, operation: &Operation, input_json: &Json) {
        let variables = &self.names.operations[&*operation.name].variables;
        self.input_fields_type(start_type(code, EXPORT, variables, None).push(" "), &operation.variables, false);
        self.input_shape(start_schema(code, EXPORT, variables, "variables"), &operation.variables);
        self.json_schema_writer(code.push(", "), input_json);
        code.push(");");

        let result = self.names.operations[&*operation.name].result.clone();
        self.declare_selection(code, &result, None, self.program.shape(operation.result));

        let names = &self.names.operations[&*operation.name];
        let builder = if self.document_mode == DocumentMode::Node { "documentNode(" } else { "document(" };
        let description = operation.description.as_deref();
        code.statement().doc(description, &[]).all(["export const ", &names.document, PURE, builder]);
        code.all([&names.variables.schema, ", ", &names.result.schema, ", "]).block(|code| {
            code.line().push("toolName: ").string(&operation.tool_name).push(",");
            self.policy(code, operation);
            let node = || document_nodes::operation(&operation.definition);
            self.source(code, &print::operation(&operation.definition), &operation.spreads, node);
        });
        code.push(");");
    }

    /// What the runtime enforces on every call of the operation.
    fn policy(&self, code: &mut Code, operation: &Operation) {
        if !operation.scopes.is_empty() {
            code.line().push("scopes: ").strings(&operation.scopes).push(",");
        }
        if let Some(Json::Object(outcome)) = outcome::json(&operation.outcome) {
            code.line().push("outcome: ").members(&outcome, ",", false, |code, (key, value)| match value {
                Json::Array(rules) if *key == "refusals" && rules.len() > 1 => {
                    code.enclosed("refusals: [", "]", |code| {
                        for rule in rules {
                            self.json(code.line(), rule);
                            code.push(",");
                        }
                    });
                }
                _ => self.json(code.all([key, ": "]), value),
            });
            code.push(",");
        }
        if !operation.paging.is_empty() {
            code.line().push("paging: ").strings(&operation.paging).push(",");
        }
        if operation.bindings.is_empty() {
            return;
        }
        code.line().enclosed("bindings: () => [", "],", |code| {
            for Binding { variable, source } in &operation.bindings {
                self.json(
                    code.line().push("{ variable: ").string(&variable.name).push(", from: "),
                    &listing::source(source),
                );
                self.input_field_schema(code.push(", schema: "), variable);
                code.push(" },");
            }
        });
    }

    /// The shape of an operation or a fragment, after the unnamed shapes that it shares.
    fn declare_selection(&mut self, code: &mut Code, names: &Declared, description: Option<&str>, shape: &'p Shape) {
        let written = |shape: &'p Shape| shape.records().flat_map(|record| &record.fields).collect();
        self.shared.clear();
        for (id, label) in sharing::find(self.program, written(shape), &written) {
            let declared = self.names.scope.claim_pair(&format!("{}_{label}", names.type_name));
            self.declare_shape(code, PRIVATE, &declared, None, self.program.shape(id));
            self.shared.insert(id, declared);
        }
        self.declare_shape(code, EXPORT, names, description, shape);
    }

    fn declare_shape(&self, code: &mut Code, export: &str, names: &Declared, description: Option<&str>, shape: &Shape) {
        self.shape_type(start_type(code, export, names, description).push(" "), shape);
        let builder = if self.program.has_branches(shape) { "outputUnion" } else { "output" };
        start_schema(code, export, names, builder).push("() => ");
        if shape.branches.is_empty() && shape.common.fragments.is_empty() {
            self.output_shape(code.push("("), &shape.common);
            code.push(")");
        } else {
            self.shape_schema(code, shape);
        }
        code.push(");");
    }

    fn source<'n>(&self, code: &mut Code, text: &str, spreads: &[Name], node: impl FnOnce() -> Json<'n>) {
        code.line().push("text: ").template(text).push(",");
        if !spreads.is_empty() {
            code.line().push("fragments: () => [");
            code.separated(spreads, ", ", |code, name| _ = code.push(&self.names.fragments[&**name].document))
                .push("],");
        }
        if self.document_mode == DocumentMode::Node {
            self.json(code.line().push("node: () => ("), &node());
            code.push("),");
        }
    }

    pub fn declare_json_definitions(&self, code: &mut Code, table: &Table) {
        if !table.definitions.is_empty() {
            code.statement().push("// The JSON Schema definitions from which each tool's $defs are assembled.");
        }
        for (definition, json) in &table.definitions {
            // For each use of a `const` in a function, `tsc` walks back through the module's statements to narrow it.
            code.statement().all(["var ", &self.json_definitions[definition], PURE, "define("]);
            code.string(&definition.key()).push(", ");
            match definition {
                Definition::Enum(name, _) => self.enum_json_schema_writer(code, json, &self.names.types[name].schema),
                _ => self.json_schema_writer(code, json),
            }
            code.push(");");
        }
    }
}
