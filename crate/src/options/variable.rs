//! One variable's settings.

use indexmap::IndexMap;
use serde_json::Value;

use super::declared;
use super::reader::Setting;
use crate::ast::{Name, Text};
use crate::diagnostic::{Diagnostics, Origin};
use crate::settings::{Rules, Source};

const MAX_PATH_KEYS: usize = 32;

/// Of a variable, or of a field inside one.
#[derive(Clone, Default)]
pub struct VariableSettings {
    pub origin: Option<Origin>,
    pub description: Option<Text>,
    /// What fills the variable in place of the model, and where that was set.
    pub source: Option<(Source, Origin)>,
    pub nullable: Option<bool>,
    pub rules: Rules,
    pub fields: ByName,
}

pub type ByName = IndexMap<Name, VariableSettings>;

/// Reads a map whose keys are names, or paths such as `options.take`. `depth` keys lead to it.
pub fn read_by_path(setting: Option<Setting>, depth: usize, diagnostics: &mut Diagnostics) -> ByName {
    let mut all = ByName::new();
    for (path, entry) in setting.map(|it| it.entries(diagnostics)).unwrap_or_default() {
        let depth = depth + path.split('.').count();
        if depth > MAX_PATH_KEYS {
            entry.report(format!("a path has at most {MAX_PATH_KEYS} keys"), "shorten it", diagnostics);
            continue;
        }
        let innermost = VariableSettings::read_at(&entry, depth, diagnostics);
        let outermost = path.rsplit('.').fold(innermost, |inner, key| VariableSettings {
            origin: Some(entry.origin()),
            fields: [(key.into(), inner)].into(),
            ..VariableSettings::default()
        });
        if let Some((path, key)) = set_twice(&all, &outermost.fields) {
            let message = format!("the `{key}` of `{path}` is set twice");
            entry.report(message, "set it once: by its path, or under `fields`", diagnostics);
        }
        all = merge(all, outermost.fields);
    }
    all
}

/// The path and the key of a setting that both have.
fn set_twice(one: &ByName, other: &ByName) -> Option<(String, &'static str)> {
    other.iter().find_map(|(name, second)| {
        let first = one.get(name)?;
        let own = first.keys().find(|key| second.keys().any(|other| other == *key)).map(|key| (name.to_string(), key));
        own.or_else(|| set_twice(&first.fields, &second.fields).map(|(path, key)| (format!("{name}.{path}"), key)))
    })
}

/// Fills what `own` does not set from `fallback`.
pub fn merge(mut own: ByName, fallback: ByName) -> ByName {
    for (name, settings) in fallback {
        let entry = own.entry(name).or_default();
        *entry = std::mem::take(entry).or(settings);
    }
    own
}

impl VariableSettings {
    pub fn read(setting: &Setting, diagnostics: &mut Diagnostics) -> Self {
        Self::read_at(setting, 1, diagnostics)
    }

    fn read_at(setting: &Setting, depth: usize, diagnostics: &mut Diagnostics) -> Self {
        setting.allow_keys(declared::VARIABLE, diagnostics);
        let from = setting.get("from").and_then(|it| Some((read_from(&it, diagnostics)?, it.origin())));
        // Here null is a value like any other.
        let fixed = setting.get_or_null("value").map(|it| (Source::Value(it.value.clone()), it.origin()));
        if from.is_some() && fixed.is_some() {
            setting.report("a variable cannot have both `from` and `value`", "remove one of them", diagnostics);
        }
        let source = from.or(fixed);
        if source.is_some() && depth > 1 {
            let help = "build the object in the operation, with a variable for this field";
            setting.report("`from` and `value` fill a whole variable, not a field of one", help, diagnostics);
        }
        Self {
            origin: Some(setting.origin()),
            description: setting.get("description").and_then(|it| it.text(diagnostics)),
            source,
            nullable: setting.get("nullable").and_then(|it| it.flag(diagnostics)),
            rules: read_rules(setting, diagnostics),
            fields: read_by_path(setting.get("fields"), depth, diagnostics),
        }
    }

    /// Hive's `@mcpHeader(name:)`.
    pub fn read_header_directive(setting: &Setting, diagnostics: &mut Diagnostics) -> Self {
        setting.allow_keys(&["name"], diagnostics);
        let name = setting.expect(setting.get("name"), "the header's `name`", diagnostics);
        let source = name.and_then(|it| Some((read_header(&it, diagnostics)?, it.origin())));
        Self { source, ..Self::default() }
    }

    /// Those of its own that are set, and that a path can set too.
    fn keys(&self) -> impl Iterator<Item = &'static str> {
        let Rules { minimum, maximum, min_length, max_length, pattern, max_items, values } = &self.rules;
        let keys = [
            ("description", self.description.is_some()),
            ("nullable", self.nullable.is_some()),
            ("enum", !values.is_empty()),
            ("minimum", minimum.is_some()),
            ("maximum", maximum.is_some()),
            ("pattern", pattern.is_some()),
            ("minLength", min_length.is_some()),
            ("maxLength", max_length.is_some()),
            ("maxItems", max_items.is_some()),
        ];
        keys.into_iter().filter_map(|(key, is_set)| is_set.then_some(key))
    }

    /// Whether null would get round a bound or a list of values, here or in a field below. Many APIs take null for no
    /// limit and no filter.
    pub fn is_bounded_against_null(&self) -> bool {
        let is_bounded = self.rules.minimum.or(self.rules.maximum).is_some() || !self.rules.values.is_empty();
        self.nullable != Some(true) && (is_bounded || self.fields.values().any(Self::is_bounded_against_null))
    }

    pub fn or(self, fallback: Self) -> Self {
        Self {
            description: self.description.or(fallback.description),
            source: self.source.or(fallback.source),
            origin: self.origin.or(fallback.origin),
            nullable: self.nullable.or(fallback.nullable),
            rules: self.rules.or(fallback.rules),
            fields: merge(self.fields, fallback.fields),
        }
    }
}

fn read_rules(setting: &Setting, diagnostics: &mut Diagnostics) -> Rules {
    let bound = |key| setting.get(key).and_then(|it| it.expect(it.value.as_f64(), "a number", diagnostics));
    let [minimum, maximum] = ["minimum", "maximum"].map(bound);
    let count = |key| {
        let setting = setting.get(key)?;
        let count = setting.value.as_f64().filter(|it| f64::from(*it as u32) == *it);
        setting.expect(count.map(|it| it as u32), "a whole number, 0 or more", diagnostics)
    };
    let [min_length, max_length, max_items] = ["minLength", "maxLength", "maxItems"].map(count);
    let pattern = setting.get("pattern").and_then(|it| it.text(diagnostics));
    let values = setting.get("enum").map(|it| read_values(&it, diagnostics)).unwrap_or_default();
    Rules { minimum, maximum, min_length, max_length, pattern, max_items, values }
}

fn read_values(setting: &Setting, diagnostics: &mut Diagnostics) -> Vec<Value> {
    let distinct: IndexMap<String, Value> =
        setting.items().iter().map(|item| (item.value.to_string(), item.value.clone())).collect();
    let values = (!distinct.is_empty()).then(|| distinct.into_values().collect());
    setting.expect(values, "a list of one value or more", diagnostics).unwrap_or_default()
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
