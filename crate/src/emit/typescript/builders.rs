//! The runtime's functions that a module calls.
//!
//! For each use of an import at the top level, and of a `const` in a closure, `tsc` walks back through all earlier
//! statements, which takes quadratic time. So a module calls each builder through a function of its own, and declares
//! with `var` what its closures name.

use super::code::Code;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Builder {
    Scalar,
    EnumOf,
    Input,
    OneOf,
    Variables,
    Output,
    OutputUnion,
    Fragment,
    Document,
    DocumentNode,
    Tool,
}

impl Builder {
    /// Its name, its type parameters, and the same as arguments.
    fn signature(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Scalar => ("scalar", "", ""),
            Self::EnumOf => ("enumOf", "<T extends string>", "<T>"),
            Self::Input => ("input", "<T>", "<T>"),
            Self::OneOf => ("oneOf", "<T>", "<T>"),
            Self::Variables => ("variables", "<T>", "<T>"),
            Self::Output => ("output", "<T>", "<T>"),
            Self::OutputUnion => ("outputUnion", "<T>", "<T>"),
            Self::Fragment => ("fragment", "", ""),
            Self::Document => ("document", "<R, V>", "<R, V>"),
            Self::DocumentNode => ("documentNode", "<R, V>", "<R, V>"),
            Self::Tool => ("tool", "<R, V>", "<R, V>"),
        }
    }
}

impl Code {
    /// Goes on from a declared name, up to the builder's arguments.
    pub fn built_by(&mut self, builder: Builder) -> &mut Self {
        self.builders.insert(builder);
        self.all([" = /*@__PURE__*/ $", builder.signature().0])
    }

    /// `allMcpTools`, and a function for each builder that was used.
    pub fn end_module<'n>(&mut self, tools: impl Iterator<Item = &'n str>) {
        self.statement().push("export const allMcpTools = /*@__PURE__*/ $allTools();");
        self.statement().push("// With these functions, and with `var` above, type-checking takes linear time.");
        self.line().push("function $allTools() ").block(|code| {
            code.line().enclosed("return mcp.toolList(", ");", |code| {
                tools.for_each(|tool| _ = code.line().all([tool, ","]));
            });
        });
        for builder in std::mem::take(&mut self.builders) {
            let (name, parameters, arguments) = builder.signature();
            self.line().all(["function $", name, parameters, "(...args: Parameters<typeof mcp.", name, arguments]);
            self.all([">) { return mcp.", name, arguments, "(...args); }"]);
        }
        self.push("\n");
    }
}
