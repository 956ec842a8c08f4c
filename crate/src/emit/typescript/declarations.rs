//! The module's top-level statements. Each is a pure call that builds nothing until it is used.
//!
//! A schema is given its type, never left to infer it: inference is what makes generated Zod slow to type-check.

use super::code::Code;
use super::names::Declared;
use super::{Context, document_nodes};
use crate::ast::Name;
use crate::emit::json::Json;
use crate::emit::json_schema::{self, Definition, Owner};
use crate::emit::{listing, outcome, sharing};
use crate::ir::{Binding, Direction, Enum, Fragment, InputObject, Operation, ScalarForm, Shape, ShapeId};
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
            code.statement().all(["const ", identifier, PURE, "scalar("]).block(|code| {
                if !is_bare {
                    code.line().push("name: ").string(name).push(",");
                }
                match &form.zod {
                    _ if *form == ScalarForm::any_json() => &mut *code,
                    Some(expression) => code.line().all(["zod: (z) => (", expression, "),"]),
                    None => code.line().push("given: ").json(&Json::from(&form.json_schema)).push(","),
                };
                let json = json_schema::scalar(self.program, name, direction, is_described && !is_bare);
                code.line().push("json: ").json(&json).push(",");
            });
            code.push(");");
        }
    }

    pub fn declare_enum(&self, code: &mut Code, name: &str, definition: &Enum) {
        let names = &self.names.types[name];
        self.enum_type(start_type(code, EXPORT, names, definition.description.as_deref()), definition);
        start_schema(code, EXPORT, names, "enumOf").string(name).push(", ");
        code.strings(definition.values.iter().map(|value| &value.name));
        end_schema(code, json_schema::describe_enum(definition).as_deref());
    }

    pub fn declare_input_object(&self, code: &mut Code, name: &str, object: &InputObject) {
        let names = &self.names.types[name];
        self.input_object_type(start_type(code, EXPORT, names, object.description.as_deref()).push(" "), object);
        start_schema(code, EXPORT, names, if object.one_of { "oneOf" } else { "input" }).string(name).push(", ");
        self.input_fields(code, &object.fields);
        end_schema(code, object.description.as_deref());
    }

    pub fn declare_fragment(&mut self, code: &mut Code, name: &'p str, fragment: &Fragment) {
        let declared = self.names.fragments[name].declared.clone();
        self.declare_selection(code, Owner::Fragment(name), &declared, fragment.description.as_deref(), fragment.shape);
        code.line().all(["export const ", &self.names.fragments[name].document, PURE, "fragment("]).block(|code| {
            let node = || document_nodes::fragment(fragment.definition);
            self.source(code, &print::fragment(fragment.definition), &fragment.spreads, node);
        });
        code.push(");");
    }

    pub fn declare_operation(&mut self, code: &mut Code, operation: &'p Operation) {
        let variables = &self.names.operations[&*operation.name].variables;
        self.input_fields_type(start_type(code, EXPORT, variables, None).push(" "), &operation.variables, false);
        self.input_fields(start_schema(code, EXPORT, variables, "variables"), &operation.variables);
        code.push(");");

        let result = self.names.operations[&*operation.name].result.clone();
        self.declare_selection(code, Owner::Operation(&operation.name), &result, None, operation.result);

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
        if let Some(outcome) = outcome::json(&operation.outcome) {
            code.line().push("outcome: ").json(&outcome).push(",");
        }
        if !operation.paging.is_empty() {
            code.line().push("paging: ").strings(&operation.paging).push(",");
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
        let written = |shape: &'p Shape| shape.records().flat_map(|record| &record.fields).collect();
        self.shared.clear();
        for (inner, label) in sharing::find(self.program, written(self.program.shape(id)), &written) {
            let declared = self.names.scope.claim_pair(&format!("{}_{label}", names.type_name));
            start_type(code, PRIVATE, &declared, None);
            self.declare_shape(code, PRIVATE, &declared, Some(Definition::Shared(owner, label)), inner);
            self.shared.insert(inner, declared);
        }
        let definition = if let Owner::Fragment(name) = owner { Some(Definition::Fragment(name)) } else { None };
        self.declare_shape(start_type(code, EXPORT, names, description), EXPORT, names, definition, id);
    }

    fn declare_shape(&self, code: &mut Code, export: &str, names: &Declared, key: Option<Definition>, id: ShapeId) {
        let shape = self.program.shape(id);
        self.shape_type(code.push(" "), shape);
        let builder = if self.program.has_branches(shape) { "outputUnion" } else { "output" };
        self.output_root(start_schema(code, export, names, builder), shape);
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
