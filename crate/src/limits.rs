//! Sizes past which input is refused. docs/mapping.md states them.

/// Fields within fields, counted through fragments.
pub const MAX_FIELD_DEPTH: usize = 100;

/// Fields, fragments and literal values within one another. It bounds the engine's recursion.
pub const MAX_NESTING: usize = 400;

/// Lists within lists in the type of one field or variable.
pub const MAX_LIST_DEPTH: usize = 8;

/// Distinct merges of sub-selections in one definition, of which a small document can hold exponentially many.
pub const MAX_MERGES: usize = 20_000;

/// Copies of fragments that differ in their arguments, of which a small document can ask for exponentially many.
pub const MAX_FRAGMENT_COPIES: usize = 10_000;

/// The values in one argument of a fragment, which can double with each fragment that passes it on.
pub const MAX_FRAGMENT_ARGUMENT_VALUES: usize = 400;

/// The fields that are visited to find one operation's refusals, counted for each way to reach them.
pub const MAX_VERDICT_FIELDS: usize = 20_000;

/// The entries of a tool's `scopes` that one `@requiresScopes` becomes.
pub const MAX_SCOPE_CHOICES: usize = 256;

pub const MAX_TOOL_NAME_LENGTH: usize = 64;

// The paths of one call of a root-field tool. docs/explore.md states these.

pub const MAX_PATHS: usize = 200;

/// Fields within fields, below the root field.
pub const MAX_PATH_DEPTH: usize = 8;

/// The fields that all paths together pass and select, counted for each member of a union.
pub const MAX_PATH_FIELDS: usize = 5000;
