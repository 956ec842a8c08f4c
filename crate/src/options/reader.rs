//! Reads settings from JSON, reporting each wrong value with its path.

use serde_json::{Map, Value};

use crate::ast::Text;
use crate::diagnostic::{Diagnostics, Kind, Origin, quoted_list, suggest};

/// One value of the config, or of a directive's arguments.
#[derive(Clone)]
pub struct Setting<'a> {
    pub value: &'a Value,
    path: String,
    /// Where the directive stands, when the value comes from one.
    directive: Option<Origin>,
}

impl<'a> Setting<'a> {
    pub fn config(value: &'a Value) -> Self {
        Self { value, path: String::new(), directive: None }
    }

    pub fn directive(value: &'a Value, name: &str, origin: Origin) -> Self {
        Self { value, path: format!("@{name}"), directive: Some(origin) }
    }

    pub fn origin(&self) -> Origin {
        self.directive.clone().unwrap_or_else(|| Origin::config(&self.path))
    }

    /// Null counts as absent: YAML gives it for a key that is left empty.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.value.get(key).filter(|value| !value.is_null()).map(|value| self.child(key, value))
    }

    fn child(&self, key: &str, value: &'a Value) -> Self {
        let path = if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) };
        Self { value, path, directive: self.directive.clone() }
    }

    pub fn report(&self, message: impl Into<String>, help: impl Into<String>, diagnostics: &mut Diagnostics) {
        match &self.directive {
            Some(origin) => {
                let message = format!("{}: {}", self.path, message.into());
                diagnostics.report(Kind::InvalidDirective, origin.clone(), message, help);
            }
            None => diagnostics.report(Kind::InvalidOption, self.origin(), message, help),
        }
    }

    /// Gives `found`, or reports that the value is not what was `expected`.
    pub fn expect<T>(&self, found: Option<T>, expected: &str, diagnostics: &mut Diagnostics) -> Option<T> {
        if found.is_none() {
            let shown = match self.value {
                Value::Array(_) => "this list".into(),
                Value::Object(_) => "this map".into(),
                other => other.to_string(),
            };
            self.report(format!("{shown} is not a valid value"), format!("give {expected}"), diagnostics);
        }
        found
    }

    pub fn text(&self, diagnostics: &mut Diagnostics) -> Option<Text> {
        self.expect(self.value.as_str().map(Text::from), "a string", diagnostics)
    }

    pub fn flag(&self, diagnostics: &mut Diagnostics) -> Option<bool> {
        self.expect(self.value.as_bool(), "true or false", diagnostics)
    }

    pub fn map(&self, diagnostics: &mut Diagnostics) -> Option<&'a Map<String, Value>> {
        self.expect(self.value.as_object(), "a map of keys to values", diagnostics)
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)], diagnostics: &mut Diagnostics) -> Option<T> {
        let found = choices.iter().find(|(name, _)| self.value == name).map(|(_, choice)| *choice);
        self.expect(found, &format!("one of {}", quoted_list(choices.iter().map(|(name, _)| name))), diagnostics)
    }

    pub fn entries(&self, diagnostics: &mut Diagnostics) -> Vec<(&'a str, Self)> {
        self.map(diagnostics).into_iter().flatten().map(|(key, value)| (key.as_str(), self.child(key, value))).collect()
    }

    /// Reports keys other than `known`. An entry left empty has no keys.
    pub fn allow_keys(&self, known: &[&str], diagnostics: &mut Diagnostics) {
        if self.value.is_null() {
            return;
        }
        for (key, setting) in self.entries(diagnostics) {
            if !known.contains(&key) {
                setting.report(format!("`{key}` is not a known setting"), suggest(key, known), diagnostics);
            }
        }
    }
}
