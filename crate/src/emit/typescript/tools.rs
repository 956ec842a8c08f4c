//! Tool definitions.

use super::Context;
use super::builders::Builder;
use super::code::Code;
use crate::emit::catalog::Entry;
use crate::emit::tool_data;
use crate::ir::Tool;
use crate::options::Options;

impl Context<'_> {
    #[inline(never)]
    pub fn declare_tool<'p>(&self, code: &mut Code, entry: &Entry<'p>, tool: &'p Tool, options: &Options) {
        let names = &self.names.operations[&*entry.operation.name];
        code.statement().all(["export const ", &names.tool]).built_by(Builder::Tool);
        code.all(["(", &names.document, ", "]).block(|code| {
            for (key, value) in tool_data::settings(entry, tool, options) {
                code.line().all([key, ": "]).json(&value).push(",");
            }
            // In a function, it is neither built nor type-checked until it is needed.
            if let Some((key, value)) = tool_data::shown_input(entry) {
                code.line().all([key, ": () => ("]).json(&value).push("),");
            }
        });
        code.push(");");
    }

    pub fn declare_tool_list(&self, code: &mut Code) {
        code.statement().all(["export type ", &self.names.tool_type, " = mcp.ToolDefinition;"]);
        let operations = self.program.operations.iter().filter(|operation| operation.tool.is_some());
        code.end_module(operations.map(|operation| &*self.names.operations[&*operation.name].tool));
    }
}
