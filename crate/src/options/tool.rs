//! One tool's settings, which the config and the directives spell alike.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::declared;
use super::permissions::{read_check_selects, read_path_conditions};
use super::reader::{Located, Setting};
use super::variable::{ByName, merge, read_by_path};
use crate::ast::Text;
use crate::diagnostic::{Diagnostics, Origin};
use crate::settings::{CheckSelect, PathCondition, ScopeChoice, View, is_scope_byte};

#[derive(Clone, Default)]
pub struct ToolSettings {
    pub name: Option<Text>,
    pub title: Option<Text>,
    pub description: Option<Text>,
    pub annotations: AnnotationSettings,
    pub meta: Option<Map<String, Value>>,
    pub exclude: Option<bool>,
    pub scopes: Option<Vec<ScopeChoice>>,
    pub public: Option<bool>,
    pub timeout_ms: Option<u32>,
    pub view: Option<View>,
    pub errors_at: Option<Vec<Located>>,
    pub applied_when: Option<Vec<Located>>,
    pub projection: Option<bool>,
    pub check_selects: Option<Vec<CheckSelect>>,
    pub path_conditions: Option<Vec<(PathCondition, Located)>>,
    pub variables: ByName,
    pub examples: Option<Vec<(Map<String, Value>, Origin)>>,
}

#[derive(Clone, Default)]
pub struct AnnotationSettings {
    pub title: Option<Text>,
    pub read_only: Option<bool>,
    pub destructive: Option<bool>,
    pub idempotent: Option<bool>,
    pub open_world: Option<bool>,
}

impl ToolSettings {
    #[inline(never)]
    pub fn read(setting: &Setting, diagnostics: &mut Diagnostics) -> Self {
        setting.allow_keys(declared::TOOL, diagnostics);
        Self {
            name: setting.get("name").and_then(|it| read_tool_name(&it, diagnostics)),
            title: setting.get("title").and_then(|it| it.text(diagnostics)),
            description: setting.get("description").and_then(|it| it.text(diagnostics)),
            annotations: setting
                .get("annotations")
                .map(|it| AnnotationSettings::read(&it, diagnostics))
                .unwrap_or_default(),
            meta: setting.get("meta").and_then(|it| it.map(diagnostics).cloned()),
            exclude: setting.get("exclude").and_then(|it| it.flag(diagnostics)),
            scopes: setting.get("scopes").map(|it| read_scopes(&it, diagnostics)),
            public: setting.get("public").and_then(|it| it.flag(diagnostics)),
            timeout_ms: setting.get("timeoutMs").and_then(|it| read_timeout(&it, diagnostics)),
            view: setting.get("view").and_then(|it| read_view(&it, diagnostics)),
            errors_at: setting.get("errorsAt").map(|it| it.texts(diagnostics)),
            applied_when: setting.get("appliedWhen").map(|it| it.texts(diagnostics)),
            projection: setting.get("projection").and_then(|it| it.flag(diagnostics)),
            check_selects: setting.get("checkSelects").map(|it| read_check_selects(&it, diagnostics)),
            path_conditions: setting.get("pathConditions").map(|it| read_path_conditions(&it, diagnostics)),
            variables: read_by_path(setting.get("variables"), 0, diagnostics),
            examples: setting.get("examples").map(|it| read_examples(&it, diagnostics)),
        }
    }

    /// Fills what is not set here from `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            name: self.name.or(fallback.name),
            title: self.title.or(fallback.title),
            description: self.description.or(fallback.description),
            annotations: self.annotations.or(fallback.annotations),
            meta: self.meta.or(fallback.meta),
            exclude: self.exclude.or(fallback.exclude),
            scopes: self.scopes.or(fallback.scopes),
            public: self.public.or(fallback.public),
            timeout_ms: self.timeout_ms.or(fallback.timeout_ms),
            view: self.view.or(fallback.view),
            errors_at: self.errors_at.or(fallback.errors_at),
            applied_when: self.applied_when.or(fallback.applied_when),
            projection: self.projection.or(fallback.projection),
            check_selects: self.check_selects.or(fallback.check_selects),
            path_conditions: self.path_conditions.or(fallback.path_conditions),
            variables: merge(self.variables, fallback.variables),
            examples: self.examples.or(fallback.examples),
        }
    }
}

fn read_examples(setting: &Setting, diagnostics: &mut Diagnostics) -> Vec<(Map<String, Value>, Origin)> {
    setting.items().iter().filter_map(|item| Some((item.map(diagnostics)?.clone(), item.origin()))).collect()
}

/// A timer cannot wait longer than `i32::MAX`.
fn read_timeout(setting: &Setting, diagnostics: &mut Diagnostics) -> Option<u32> {
    let ms = setting.value.as_i64().and_then(|ms| i32::try_from(ms).ok()).filter(|ms| *ms > 0);
    setting.expect(ms.map(i32::unsigned_abs), "a whole number of milliseconds, from 1 to 2147483647", diagnostics)
}

fn read_view(setting: &Setting, diagnostics: &mut Diagnostics) -> Option<View> {
    let view = match setting.value {
        Value::Bool(true) => Some(View::BuiltIn),
        Value::Bool(false) => Some(View::Off),
        Value::String(path) if path.ends_with(".html") => Some(View::File(path.as_str().into())),
        _ => None,
    };
    setting.expect(view, "true, false, or the path of a file that ends in `.html`", diagnostics)
}

fn read_tool_name(setting: &Setting, diagnostics: &mut Diagnostics) -> Option<Text> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    setting.token(is_allowed, "a name made of A-Z, a-z, 0-9, `_` and `-`", diagnostics)
}

fn read_scopes(setting: &Setting, diagnostics: &mut Diagnostics) -> Vec<ScopeChoice> {
    let choices: BTreeSet<_> = setting.items().iter().map(|item| read_scope_choice(item, diagnostics)).collect();
    choices.into_iter().collect()
}

fn read_scope_choice(setting: &Setting, diagnostics: &mut Diagnostics) -> ScopeChoice {
    let items = match setting.get("anyOf").map(|it| it.items()) {
        Some(items) if !items.is_empty() => {
            setting.allow_keys(declared::SCOPE_CHOICE, diagnostics);
            items
        }
        Some(_) | None => vec![setting.clone()],
    };
    let expected = "a list of scopes, each with no space or quote. Write alternatives as `{ anyOf: [\"a\", \"b\"] }`";
    let mut seen = BTreeSet::new();
    let scopes = items.iter().filter_map(|item| item.token(is_scope_byte, expected, diagnostics));
    ScopeChoice(scopes.filter(|scope| seen.insert(scope.clone())).collect())
}

impl AnnotationSettings {
    fn read(setting: &Setting, diagnostics: &mut Diagnostics) -> Self {
        setting.allow_keys(declared::ANNOTATIONS, diagnostics);
        let title = setting.get("title").and_then(|it| it.text(diagnostics));
        let mut hint = |key| setting.get(key).and_then(|it| it.flag(diagnostics));
        Self {
            title,
            read_only: hint("readOnlyHint"),
            destructive: hint("destructiveHint"),
            idempotent: hint("idempotentHint"),
            open_world: hint("openWorldHint"),
        }
    }

    fn or(self, fallback: Self) -> Self {
        Self {
            title: self.title.or(fallback.title),
            read_only: self.read_only.or(fallback.read_only),
            destructive: self.destructive.or(fallback.destructive),
            idempotent: self.idempotent.or(fallback.idempotent),
            open_world: self.open_world.or(fallback.open_world),
        }
    }
}
