//! The module's top-level statements. Each is a pure call that builds nothing until it is used.

use super::code::Code;
use super::names::Declared;
use super::{Context, document_nodes};
use crate::ast::Name;
use crate::emit::json::Json;
use crate::emit::json_schema::{Table, ToolSchemas};
use crate::emit::sharing;
use crate::ir::{Direction, Enum, Fragment, InputObject, Operation, Shape, Tool};
use crate::options::DocumentMode;
use crate::print;

const PURE: &str = " = /* @__PURE__ */ mcp.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visibility {
    Exported,
    Private,
}

impl Visibility {
    fn keyword(self) -> &'static str {
        if self == Self::Exported { "export " } else { "" }
    }
}

/// A type, and a Zod schema that is annotated with it so that the compiler infers nothing.
struct Pair<'d> {
    names: &'d Declared,
    visibility: Visibility,
    description: Option<&'d str>,
    /// The runtime's type for the schema.
    annotation: &'static str,
}

impl Pair<'_> {
    fn write(&self, code: &mut Code, write_type: impl FnOnce(&mut Code), write_schema: impl FnOnce(&mut Code)) {
        let (export, Declared { type_name, schema }) = (self.visibility.keyword(), self.names);
        code.statement().doc(self.description, &[]).all([export, "type ", type_name, " ="]);
        write_type(code);
        code.push(";").line().all([
            export,
            "const ",
            schema,
            ": mcp.",
            self.annotation,
            "<",
            type_name,
            ">",
            PURE,
            "lazy(() => ",
        ]);
        write_schema(code);
        code.push(");");
    }
}

fn exported<'d>(names: &'d Declared, description: Option<&'d str>, annotation: &'static str) -> Pair<'d> {
    Pair { names, visibility: Visibility::Exported, description, annotation }
}

impl<'p> Context<'p> {
    pub fn declare_scalars(&self, code: &mut Code) {
        for (&(name, direction), identifier) in &self.scalar_schemas {
            let scalar = &self.program.scalars[name];
            if direction == Direction::Input || self.scalar_schemas.get(&(name, Direction::Input)) != Some(identifier) {
                code.statement().doc(scalar.description.as_deref(), &[]).all(["const ", identifier, PURE, "scalar("]);
                self.scalar_schema_builder(code, &scalar.forms[&direction]);
                code.push(");");
            }
        }
    }

    pub fn declare_enum(&self, code: &mut Code, name: &str, definition: &Enum) {
        exported(&self.names.types[name], definition.description.as_deref(), "EnumSchema").write(
            code,
            |code| self.enum_type(code, definition),
            |code| self.enum_schema(code, definition.values.iter().map(|value| &*value.name)),
        );
    }

    pub fn declare_input_object(&self, code: &mut Code, name: &str, object: &InputObject) {
        exported(
            &self.names.types[name],
            object.description.as_deref(),
            if object.one_of { "UnionSchema" } else { "ObjectSchema" },
        )
        .write(
            code,
            |code| self.input_object_type(code.push(" "), object),
            |code| self.input_object_schema(code, &object.fields, object.one_of),
        );
    }

    pub fn declare_fragment(&mut self, code: &mut Code, name: &str, fragment: &Fragment) {
        let declared = self.names.fragments[name].declared.clone();
        self.declare_selection(code, &declared, fragment.description.as_deref(), self.program.shape(fragment.shape));
        code.line().all([
            "export const ",
            &self.names.fragments[name].document,
            ": mcp.FragmentDocument",
            PURE,
            "fragment(",
        ]);
        code.block(|code| {
            code.line().push("name: ").string(name).push(",");
            self.source(code, &print::fragment(fragment.definition), &fragment.spreads, || {
                document_nodes::fragment(fragment.definition)
            });
        });
        code.push(");");
    }

    pub fn declare_operation(&mut self, code: &mut Code, operation: &Operation) {
        exported(&self.names.operations[&*operation.name].variables, None, "ObjectSchema").write(
            code,
            |code| self.input_fields_type(code.push(" "), &operation.variables, false),
            |code| self.variables_schema(code, &operation.variables),
        );
        let result = self.names.operations[&*operation.name].result.clone();
        self.declare_selection(code, &result, None, self.program.shape(operation.result));

        let names = &self.names.operations[&*operation.name];
        let (annotation, builder) = match self.document_mode {
            DocumentMode::String => (": mcp.TypedDocumentString<", "document("),
            DocumentMode::Node => (": mcp.TypedDocumentNode<", "documentNode("),
        };
        code.statement().doc(operation.description.as_deref(), &[]).all(["export const ", &names.document, annotation]);
        code.all([&names.result.type_name, ", ", &names.variables.type_name, ">", PURE, builder]).block(|code| {
            code.line().push("type: ").string(operation.operation_type.keyword()).push(",");
            code.line().push("name: ").string(&operation.name).push(",");
            code.line().push("toolName: ").string(&operation.tool_name).push(",");
            code.line().all(["variables: ", &names.variables.schema, ","]).line().all([
                "result: ",
                &names.result.schema,
                ",",
            ]);
            self.source(code, &print::operation(operation.definition), &operation.spreads, || {
                document_nodes::operation(operation.definition)
            });
        });
        code.push(");");
    }

    /// The shape of an operation or a fragment, after the unnamed shapes that it shares.
    fn declare_selection(&mut self, code: &mut Code, names: &Declared, description: Option<&str>, shape: &'p Shape) {
        let written = |shape: &'p Shape| shape.records().flat_map(|record| &record.fields).collect();
        self.shared.clear();
        for (id, label) in sharing::find(self.program, written(shape), &written) {
            let declared = self.names.scope.claim_pair(&format!("{}_{label}", names.type_name));
            self.declare_shape(code, &declared, Visibility::Private, None, self.program.shape(id));
            self.shared.insert(id, declared);
        }
        self.declare_shape(code, names, Visibility::Exported, description, shape);
    }

    fn declare_shape(
        &self,
        code: &mut Code,
        names: &Declared,
        visibility: Visibility,
        description: Option<&str>,
        shape: &Shape,
    ) {
        let annotation = if self.program.has_branches(shape) { "UnionSchema" } else { "ObjectSchema" };
        Pair { names, visibility, description, annotation }.write(
            code,
            |code| _ = self.shape_type(code.push(" "), shape),
            |code| self.shape_schema(code, shape),
        );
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

    pub fn declare_tool(&self, code: &mut Code, operation: &Operation, tool: &Tool, schemas: &ToolSchemas) {
        let names = &self.names.operations[&*operation.name];
        let hints = &tool.annotations;
        let annotations = Json::object([("title", (&*hints.title).into())])
            .with("readOnlyHint", Some(hints.read_only))
            .with("destructiveHint", Some(hints.destructive))
            .with("idempotentHint", hints.idempotent)
            .with("openWorldHint", hints.open_world);
        let settings = [
            ("title", Some((&*tool.title).into())),
            ("description", operation.description.as_deref().map(Json::from)),
            ("annotations", Some(annotations)),
            ("meta", tool.meta.as_ref().map(Json::from)),
        ];
        code.statement().all([
            "export const ",
            &names.tool,
            ": mcp.Tool<",
            &names.result.type_name,
            ", ",
            &names.variables.type_name,
        ]);
        code.all([">", PURE, "tool("]).block(|code| {
            code.line().all(["document: ", &names.document, ","]);
            for (key, value) in settings.iter().filter_map(|(key, value)| Some((key, value.as_ref()?))) {
                self.json(code.line().all([key, ": "]), value);
                code.push(",");
            }
            for (key, schema) in [("input", &schemas.input), ("output", &schemas.output)] {
                self.json(code.line().all([key, ": () => ("]), schema);
                code.push("),");
            }
        });
        code.push(");");
    }

    pub fn declare_tool_list(&self, code: &mut Code) {
        let tool_type = &self.names.tool_type;
        code.statement().all(["export type ", tool_type, " = mcp.ToolDefinition;"]);
        code.statement().all(["export const allMcpTools: readonly ", tool_type, "[] = "]).enclosed("[", "];", |code| {
            for operation in self.program.operations.iter().filter(|operation| operation.tool.is_some()) {
                code.line().all([&self.names.operations[&*operation.name].tool, ","]);
            }
        });
    }

    pub fn declare_json_definitions(&self, code: &mut Code, table: &Table) {
        if !table.definitions.is_empty() {
            code.statement().push("// The JSON Schema definitions from which each tool's $defs are assembled.");
        }
        for (definition, json) in &table.definitions {
            code.statement()
                .all(["const ", &self.json_definitions[definition], PURE, "define("])
                .string(&definition.key());
            self.json(code.push(", () => ("), json);
            code.push("));");
        }
    }
}
