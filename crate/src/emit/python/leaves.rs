//! Enums and custom scalars.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{Module, Part, names, patterns, reference, text};
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::emit::json::Json;
use crate::emit::listing;
use crate::ir::{Direction, Enum, Leaf, Program, Scalar};
use crate::keywords;

impl<'p> Module<'p> {
    pub fn leaf(&mut self, leaf: &'p Leaf, direction: Direction) -> String {
        if matches!(leaf, Leaf::Int | Leaf::Float) {
            self.support.include(Part::Numbers);
        }
        match leaf {
            Leaf::String => "str",
            Leaf::Id => "_Id",
            Leaf::Int => "_Int",
            Leaf::Float => "_Float",
            Leaf::Boolean => "bool",
            Leaf::Enum(name) if self.program.enums[name].is_open(direction) => "str",
            Leaf::Enum(name) => return reference(&self.types[&**name], true),
            Leaf::Scalar(name) => return reference(&self.scalars[&(&**name, direction)], true),
        }
        .to_owned()
    }

    pub fn declare_enum(&mut self, name: &str, definition: &Enum) {
        let members = names::members(&definition.values.iter().map(|value| &*value.name).collect::<Vec<_>>());
        let lines = definition.values.iter().map(|value| {
            let docs = text::docstring(super::describe(&value.docs).as_deref());
            format!("    {} = {}\n{docs}", members[&*value.name], text::string(&value.name))
        });
        let name = self.types[name].clone();
        self.support.include(Part::Enums);
        self.class(&name, "_Enum", definition.description.as_deref(), &lines.collect::<String>());
    }

    /// A scalar that is the same both ways has one alias.
    pub fn declare_scalar(&mut self, name: &'p str, scalar: &Scalar) {
        for (&direction, form) in scalar.forms.iter().rev() {
            if scalar.reuses_output(direction) {
                self.scalars.insert((name, direction), self.scalars[&(name, Direction::Output)].clone());
                continue;
            }
            let side = if direction == Direction::Input && scalar.forms.len() > 1 { "Input" } else { "" };
            let alias = self.scope.claim(&format!("{}{side}Scalar", self.output_file.convert_name(name)));
            let mut arguments = vec![text::string(name), text::json(&Json::from(&form.json_schema))];
            let patterns = self.python_patterns(&form.json_schema);
            if !patterns.is_empty() {
                let entries =
                    patterns.iter().map(|(key, pattern)| format!("{}: {}", text::string(key), text::string(pattern)));
                arguments.push(format!("{{{}}}", entries.collect::<Vec<_>>().join(", ")));
            }
            arguments.extend(scalar.bounds.map(|it| format!("bounds={}", text::json(&listing::bounds(it)))));
            let python_type = scalar.python_type.as_ref().map(|path| self.import(path));
            arguments.extend(python_type.iter().map(|path| format!("python_type={path}")));
            let class = if python_type.is_some() { "_ConvertedScalar" } else { "_Scalar" };
            self.support.include(Part::Scalars);
            if python_type.is_some() {
                self.support.include(Part::Conversions);
            }
            let annotation = python_type.unwrap_or_else(|| json_type(&form.json_schema));
            let arguments: String = arguments.iter().map(|argument| format!("        {argument},\n")).collect();
            let docs =
                scalar.description.as_ref().map(|description| text::block(description, "") + "\n").unwrap_or_default();
            self.statement(&format!(
                "{alias} = Annotated[\n    {annotation},\n    {class}(\n{arguments}    ),\n]\n{docs}"
            ));
            self.scalars.insert((name, direction), alias);
        }
    }

    /// The module goes by a private name, which no field or type can hide.
    fn import(&mut self, path: &str) -> String {
        let (module, name) = path.rsplit_once('.').unwrap_or(("builtins", path));
        let alias = self.imports.entry(module.to_owned()).or_insert_with(|| self.scope.claim(&format!("_{module}")));
        format!("{alias}.{name}")
    }

    /// By the JavaScript pattern, or by `format NAME` for the pattern with which Zod checks a format.
    fn python_patterns(&self, schema: &Value) -> BTreeMap<String, String> {
        let mut found: BTreeMap<String, String> =
            keywords::patterns(schema).into_iter().map(|pattern| (pattern.into(), pattern.into())).collect();
        for part in keywords::parts(schema).into_iter().filter(|part| part.get("pattern").is_none()) {
            if let Some(format) = part.get("format").and_then(Value::as_str) {
                found.extend(
                    self.output_file.format_pattern(format).map(|pattern| (format!("format {format}"), pattern)),
                );
            }
        }
        found.into_iter().filter_map(|(key, pattern)| Some((key, patterns::translate_of_scalar(&pattern)?))).collect()
    }
}

/// A rule is a guard, so one that Python cannot check is an error.
pub fn report_unchecked_patterns(program: &Program, diagnostics: &mut Diagnostics) {
    let help = format!(
        "write it without lookbehinds and backreferences, and repeat `\\p{{…}}` at most {} times: `maxLength` bounds the length",
        patterns::MAX_PROPERTY_COPIES
    );
    let rules: BTreeSet<&str> = program.input_fields().filter_map(|field| field.rules.pattern.as_deref()).collect();
    for pattern in rules.into_iter().filter(|pattern| patterns::translate(pattern).is_none()) {
        let message = format!("Python cannot express the pattern `{pattern}` of a variable");
        diagnostics.report(Kind::InvalidOption, Origin::Project, message, &help);
    }
    for (name, scalar) in &program.scalars {
        let written: BTreeSet<&str> =
            scalar.forms.values().flat_map(|form| keywords::patterns(&form.json_schema)).collect();
        for pattern in written.into_iter().filter(|pattern| patterns::translate_of_scalar(pattern).is_none()) {
            diagnostics.report(
                Kind::ProfileLoss,
                Origin::config(format_args!("scalarSchemas.{name}")),
                format!("Python cannot express the pattern `{pattern}`, so the models do not check it"),
                &help,
            );
        }
    }
}

/// What a type checker can know of the values that fit a schema.
fn json_type(schema: &Value) -> String {
    let options = schema.get("anyOf").and_then(Value::as_array).map_or(std::slice::from_ref(schema), Vec::as_slice);
    let name = |option: &Value| match option.get("type")?.as_str()? {
        "string" => Some("str"),
        "integer" => Some("int"),
        "number" => Some("float"),
        "boolean" => Some("bool"),
        "array" if options.len() == 1 => Some("list[Any]"),
        "object" if options.len() == 1 => Some("dict[str, Any]"),
        _ => None,
    };
    let names = options.iter().map(name).collect::<Option<BTreeSet<_>>>().filter(|names| !names.is_empty());
    names.map_or("Any".into(), |names| Vec::from_iter(names).join(" | "))
}
