//! The directives that configure tools. They need no declaration, and never reach the API.

pub const TOOL: &str = "mcpTool";
pub const VARIABLE: &str = "mcpToolVariable";
/// Hive's spelling of `from: { header }`.
pub const HEADER: &str = "mcpHeader";
/// Hive's: it names a description that its gateway fetches at run time.
pub const PROVIDED_DESCRIPTION: &str = "mcpDescription";
/// `prepare` gives this name to `@private`, unless the API has its own directive of that name.
pub const PRIVATE: &str = "mcpPrivate";
pub const FILE: &str = "mcpFile";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Operation,
    Variable,
    Field,
    Fragment,
}

pub const OURS: &[(&str, &[Place], &str)] = &[
    (TOOL, &[Place::Operation], "an operation, after its variables"),
    (VARIABLE, &[Place::Variable], "a variable, after its type"),
    (HEADER, &[Place::Variable], "a variable, after its type"),
    (PROVIDED_DESCRIPTION, &[Place::Variable, Place::Field], "a variable or a field"),
    (PRIVATE, &[Place::Field], "each field that the model must not see"),
    (FILE, &[Place::Field], "a field whose text is base64"),
];

pub fn is_ours(name: &str) -> bool {
    OURS.iter().any(|(ours, ..)| *ours == name)
}
