//! Reads settings from JSON, reporting each wrong value with its path.

use serde_json::{Map, Value};

use crate::ast::{self, Argument, Directive, Position, Text};
use crate::diagnostic::{Diagnostics, Kind, Origin, quoted_list, suggest};

/// A string that can be checked only in a later pass.
#[derive(Clone)]
pub struct Located {
    pub text: Text,
    pub origin: Origin,
}

/// One value of the config, or of a directive's arguments.
#[derive(Clone)]
pub struct Setting<'a> {
    pub value: &'a Value,
    path: String,
    /// Where it is written, when it comes from a directive.
    written: Option<Written<'a>>,
}

#[derive(Clone, Copy)]
struct Written<'a> {
    file: &'a Text,
    at: Position,
    /// The arguments or object fields that it holds.
    inner: &'a [Argument],
}

impl<'a> Setting<'a> {
    pub fn config(value: &'a Value) -> Self {
        Self { value, path: String::new(), written: None }
    }

    /// `value` holds the directive's arguments.
    pub fn directive(value: &'a Value, directive: &'a Directive, file: &'a Text) -> Self {
        let written = Written { file, at: directive.at, inner: &directive.arguments };
        Self { value, path: format!("@{}", directive.name), written: Some(written) }
    }

    pub fn origin(&self) -> Origin {
        self.written.map_or_else(|| Origin::config(&self.path), |it| Origin::source(it.file, it.at))
    }

    /// Null counts as absent: YAML gives it for a key that is left empty.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.get_or_null(key).filter(|setting| !setting.value.is_null())
    }

    pub fn get_or_null(&self, key: &str) -> Option<Self> {
        self.value.get(key).map(|value| self.child(key, value))
    }

    fn child(&self, key: &str, value: &'a Value) -> Self {
        let path = if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) };
        let written = self.written.map(|parent| match parent.inner.iter().find(|argument| &*argument.name == key) {
            Some(Argument { at, value: ast::Value::Object(inner), .. }) => Written { at: *at, inner, ..parent },
            found => Written { at: found.map_or(parent.at, |argument| argument.at), inner: &[], ..parent },
        });
        Self { value, path, written }
    }

    pub fn report(&self, message: impl Into<String>, help: impl Into<String>, diagnostics: &mut Diagnostics) {
        if self.written.is_some() {
            let message = format!("{}: {}", self.path, message.into());
            diagnostics.report(Kind::InvalidDirective, self.origin(), message, help);
        } else {
            diagnostics.report(Kind::InvalidOption, self.origin(), message, help);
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

    /// A string of one or more bytes, all of which `is_allowed` takes.
    pub fn token(
        &self,
        is_allowed: impl Fn(u8) -> bool,
        expected: &str,
        diagnostics: &mut Diagnostics,
    ) -> Option<Text> {
        let token = self.value.as_str().filter(|text| !text.is_empty() && text.bytes().all(is_allowed));
        self.expect(token.map(Text::from), expected, diagnostics)
    }

    pub fn flag(&self, diagnostics: &mut Diagnostics) -> Option<bool> {
        self.expect(self.value.as_bool(), "true or false", diagnostics)
    }

    pub fn map(&self, diagnostics: &mut Diagnostics) -> Option<&'a Map<String, Value>> {
        self.expect(self.value.as_object(), "a map of keys to values", diagnostics)
    }

    #[inline(never)]
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)], diagnostics: &mut Diagnostics) -> Option<T> {
        let found = choices.iter().find(|(name, _)| self.value == name).map(|(_, choice)| *choice);
        self.expect(found, &format!("one of {}", quoted_list(choices.iter().map(|(name, _)| name))), diagnostics)
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> Vec<Self> {
        match self.value {
            Value::Array(items) => {
                items.iter().enumerate().map(|(index, item)| self.child(&index.to_string(), item)).collect()
            }
            _ => vec![self.clone()],
        }
    }

    pub fn texts(&self, diagnostics: &mut Diagnostics) -> Vec<Located> {
        self.items().iter().filter_map(|item| item.located(diagnostics)).collect()
    }

    pub fn located(&self, diagnostics: &mut Diagnostics) -> Option<Located> {
        Some(Located { text: self.text(diagnostics)?, origin: self.origin() })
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
