//! The program that runs the engine.

use serde_json::Value;

/// What only the program around the engine can answer. An `Err` is a reason to show the user.
pub trait Host {
    fn zod_to_json_schema(&self, expression: &str) -> Result<Value, String>;
    fn check_json_schema(&self, json_schema: &Value) -> Result<(), String>;
    /// Holds a value to a custom scalar: to its Zod expression if it has one, else to its JSON Schema.
    fn check_scalar_value(&self, zod: Option<&str>, json_schema: &Value, value: &Value) -> Result<(), String>;
    /// Whether a variable's pattern matches anywhere in the text. It fails for any text if the pattern cannot be used.
    fn match_pattern(&self, pattern: &str, text: &str) -> Result<bool, String>;
    /// Applies a `namingConvention` that is a function.
    fn convert_name(&self, name: &str) -> Result<String, String>;
    /// The other plugins that write to the same file.
    fn sibling_plugins(&self) -> Vec<String>;
}
