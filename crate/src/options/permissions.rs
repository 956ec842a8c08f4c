//! DataSpace's rules for one operation.

use super::placeholders::stray_word;
use super::reader::{Located, Setting};
use crate::ast::Text;
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::ir::{CheckSelect, PathCondition};

pub fn read_check_selects(setting: &Setting, diagnostics: &mut Diagnostics) -> Vec<CheckSelect> {
    let read = |rule: &Setting| {
        rule.allow_keys(&["conditionValue", "typeName", "description"], diagnostics);
        let [type_name, description] =
            ["typeName", "description"].map(|key| rule.get(key).and_then(|it| it.text(diagnostics)));
        Some(CheckSelect { condition: condition(rule, "conditionValue", diagnostics)?, type_name, description })
    };
    setting.items().iter().filter_map(read).collect()
}

/// Each with its path, which can be checked only against the operation.
pub fn read_path_conditions(setting: &Setting, diagnostics: &mut Diagnostics) -> Vec<(PathCondition, Located)> {
    let read = |rule: &Setting| {
        rule.allow_keys(&["path", "cond", "description"], diagnostics);
        let description = rule.get("description").and_then(|it| it.text(diagnostics));
        let condition = condition(rule, "cond", diagnostics);
        let path = required(rule, "path", diagnostics)?;
        Some((PathCondition { path: path.text.clone(), condition: condition?, description }, path))
    };
    setting.items().iter().filter_map(read).collect()
}

fn condition(rule: &Setting, key: &str, diagnostics: &mut Diagnostics) -> Option<Text> {
    let Located { text, origin } = required(rule, key, diagnostics)?;
    if let (Origin::Config { .. }, Some(word)) = (&origin, stray_word(&text)) {
        let message = format!(
            "`{word}` in `{text}` looks like what is left of a `${{...}}` such as `${{jwt:{word}}}`, which codegen.yml replaces from the environment"
        );
        let help = "write the rule in `@mcpTool` in a .graphql file, in a quoted string of codegen.ts, or in a double-quoted YAML string with `\\x24{` for `${`";
        diagnostics.report(Kind::InvalidOption, origin, message, help);
    }
    Some(text)
}

fn required(rule: &Setting, key: &str, diagnostics: &mut Diagnostics) -> Option<Located> {
    let setting = rule.get(key).filter(|it| it.value.as_str().is_none_or(|text| !text.trim().is_empty()));
    rule.expect(setting, &format!("a map with a `{key}`"), diagnostics)?.located(diagnostics)
}
