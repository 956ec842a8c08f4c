//! One variable's settings.

use super::reader::Setting;
use crate::ast::Text;
use crate::diagnostic::{Diagnostics, Origin};
use crate::settings::Source;

#[derive(Clone, Default)]
pub struct VariableSettings {
    pub description: Option<Text>,
    /// What fills the variable in place of the model, and where that was set.
    pub source: Option<(Source, Origin)>,
    pub minimum: Option<(f64, Origin)>,
    pub maximum: Option<(f64, Origin)>,
}

impl VariableSettings {
    pub fn read(setting: &Setting, diagnostics: &mut Diagnostics) -> Self {
        setting.allow_keys(&["description", "from", "value", "minimum", "maximum"], diagnostics);
        let from = setting.get("from").and_then(|it| Some((read_from(&it, diagnostics)?, it.origin())));
        // Here null is a value like any other.
        let fixed = setting.get_or_null("value").map(|it| (Source::Value(it.value.clone()), it.origin()));
        if from.is_some() && fixed.is_some() {
            setting.report("a variable cannot have both `from` and `value`", "remove one of them", diagnostics);
        }
        let bound = |key| {
            setting.get(key).and_then(|it| Some((it.expect(it.value.as_f64(), "a number", diagnostics)?, it.origin())))
        };
        let [minimum, maximum] = ["minimum", "maximum"].map(bound);
        Self {
            description: setting.get("description").and_then(|it| it.text(diagnostics)),
            source: from.or(fixed),
            minimum,
            maximum,
        }
    }

    /// Hive's `@mcpHeader(name:)`.
    pub fn read_header_directive(setting: &Setting, diagnostics: &mut Diagnostics) -> Self {
        setting.allow_keys(&["name"], diagnostics);
        let name = setting.expect(setting.get("name"), "the header's `name`", diagnostics);
        let source = name.and_then(|it| Some((read_header(&it, diagnostics)?, it.origin())));
        Self { source, ..Self::default() }
    }

    pub fn or(self, fallback: Self) -> Self {
        Self {
            description: self.description.or(fallback.description),
            source: self.source.or(fallback.source),
            minimum: self.minimum.or(fallback.minimum),
            maximum: self.maximum.or(fallback.maximum),
        }
    }
}

fn read_from(setting: &Setting, diagnostics: &mut Diagnostics) -> Option<Source> {
    let has_one_key = setting.value.as_object().is_some_and(|keys| keys.len() == 1);
    match (setting.get("claim"), setting.get("header")) {
        (Some(claim), None) if has_one_key => {
            claim.token(|_| true, "the name of a claim, such as `sub`", diagnostics).map(Source::Claim)
        }
        (None, Some(header)) if has_one_key => read_header(&header, diagnostics),
        _ => setting.expect(None, "either `{ claim: NAME }` or `{ header: NAME }`", diagnostics),
    }
}

fn read_header(setting: &Setting, diagnostics: &mut Diagnostics) -> Option<Source> {
    let is_token = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
    let name = setting.token(is_token, "the name of an HTTP header", diagnostics)?;
    Some(Source::Header(name.to_ascii_lowercase().into()))
}
