//! Brings the tools of an older contract file to today's format, so that the rest of `diff` knows only that one.

use serde_json::{Map, Value};

pub const OLDEST_VERSION: i32 = 1;

/// Each step takes a tool to the next version. Version 3 only added rules, of which an older tool truly has none.
pub fn migrate(tool: &mut Map<String, Value>, version: i32) {
    if version < 2 {
        from_version_1(tool);
    }
}

/// Version 1 did not record DataSpace's rules. Null says that they are unknown, where no key would say that there are none.
fn from_version_1(tool: &mut Map<String, Value>) {
    tool.insert("permissions".into(), Value::Null);
}
