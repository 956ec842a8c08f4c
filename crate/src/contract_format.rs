//! What marks a contract file. `emit` writes one, and `diff` reads two.

pub const FORMAT: &str = "graphql-codegen-mcp/contract";
pub const VERSION: i32 = 3;
