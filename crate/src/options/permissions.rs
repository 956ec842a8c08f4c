//! DataSpace's rules for one operation.

use super::declared;
use super::placeholders::{lacks_operand, stray_word};
use super::reader::{Located, Setting};
use crate::ast::Text;
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::settings::{CheckSelect, PathCondition};

pub fn read_check_selects(setting: &Setting, diagnostics: &mut Diagnostics) -> Vec<CheckSelect> {
    let read = |rule: &Setting| {
        rule.allow_keys(declared::CHECK_SELECT, diagnostics);
        let [type_name, description] =
            ["typeName", "description"].map(|key| rule.get(key).and_then(|it| it.text(diagnostics)));
        Some(CheckSelect { condition: condition(rule, "conditionValue", diagnostics)?, type_name, description })
    };
    setting.items().iter().filter_map(read).collect()
}

/// Each with its path, which can be checked only against the operation.
pub fn read_path_conditions(setting: &Setting, diagnostics: &mut Diagnostics) -> Vec<(PathCondition, Located)> {
    let read = |rule: &Setting| {
        rule.allow_keys(declared::PATH_CONDITION, diagnostics);
        // It is for those who read the config: DataSpace's file has no place for it.
        if let Some(description) = rule.get("description") {
            description.text(diagnostics);
        }
        let condition = condition(rule, "cond", diagnostics);
        let path = required(rule, "path", diagnostics)?;
        Some((PathCondition { path: path.text.clone(), condition: condition? }, path))
    };
    setting.items().iter().filter_map(read).collect()
}

fn condition(rule: &Setting, key: &str, diagnostics: &mut Diagnostics) -> Option<Text> {
    let Located { text, origin } = required(rule, key, diagnostics)?;
    if let (Origin::Config { .. }, Some(word)) = (&origin, stray_word(&text)) {
        let message = format!(
            "`{word}` in `{text}` looks like what is left of a placeholder: codegen.yml turns `${{jwt:email}}` into `email`, and `${{name}}` into `undefined`"
        );
        let help = "move the rule to `@mcpTool` in a .graphql file, or write `\\u0024{` for `${` inside double quotes";
        diagnostics.report(Kind::InvalidOption, origin, message, help);
    } else if lacks_operand(&text) {
        let help = match origin {
            Origin::Config { .. } => "complete the condition",
            Origin::Source { .. } | Origin::Project => {
                "a gql tag loses each `${...}`: move the operation to a .graphql file, or write `\\u0024{` for `${` in a \"quoted\" string"
            }
        };
        diagnostics.report(Kind::InvalidOption, origin, format!("the rule `{text}` lacks an operand"), help);
    }
    Some(text)
}

fn required(rule: &Setting, key: &str, diagnostics: &mut Diagnostics) -> Option<Located> {
    rule.expect(rule.get(key), &format!("a map with a `{key}`"), diagnostics)?.located(diagnostics)
}
