//! Narrows variables by the team's rules.
//!
//! A rule inside an input object, or on an enum, narrows a copy of the type, so that its other uses stay as they are.

use serde_json::Value;

use super::values::{Fault, Values, is_int};
use crate::ast::{self, Name, TypeRef};
use crate::check;
use crate::defaults::default_as_json;
use crate::diagnostic::{Diagnostics, Kind, Origin, suggest};
use crate::host::Host;
use crate::ir::{InputField, InputType, Leaf, Program, Rules};
use crate::options::VariableSettings;
use crate::schema::Schema;

pub fn apply(
    program: &mut Program,
    checked: &[&check::Operation],
    schema: &Schema,
    host: &dyn Host,
    diagnostics: &mut Diagnostics,
) {
    for (index, source) in checked.iter().enumerate().filter(|(_, it)| !it.settings.variables.is_empty()) {
        let mut free = std::mem::take(&mut program.operations[index].variables);
        let mut bound = std::mem::take(&mut program.operations[index].bindings);
        let mut narrower = Narrower { program, schema, host, operation: &source.name, diagnostics };
        for variable in free.iter_mut().chain(bound.iter_mut().map(|binding| &mut binding.variable)) {
            let definition = source.definition.variables.iter().find(|it| it.name == variable.name);
            if let Some((definition, settings)) = definition.zip(source.settings.variables.get(&variable.name)) {
                narrower.variable(variable, definition, settings);
            }
        }
        (program.operations[index].variables, program.operations[index].bindings) = (free, bound);
    }
}

struct Narrower<'a, 'p> {
    program: &'a mut Program<'p>,
    schema: &'a Schema<'a>,
    host: &'a dyn Host,
    operation: &'a str,
    diagnostics: &'a mut Diagnostics,
}

impl Narrower<'_, '_> {
    fn report(&mut self, settings: &VariableSettings, message: String, help: impl Into<String>) {
        self.diagnostics.report(Kind::InvalidOption, settings.origin.clone().unwrap_or(Origin::Project), message, help);
    }

    #[inline(never)]
    fn variable(&mut self, variable: &mut InputField, definition: &ast::Variable, settings: &VariableSettings) {
        self.narrow(variable, settings, &definition.name);
        let default = definition.default.as_ref();
        if let Some((value, help)) = self.settle_default(variable, default, &definition.type_ref, settings) {
            let message = format!("the default of `${}`, {value}, is out of these bounds", variable.name);
            let advice = if value.is_null() { ", or allow it with `nullable: true`" } else { "" };
            self.report(settings, message, format!("change the default or the rules: {help}{advice}"));
        }
    }

    /// The part of the default that breaks the rules, and the help.
    fn settle_default(
        &self,
        field: &mut InputField,
        default: Option<&ast::Value>,
        type_ref: &TypeRef,
        settings: &VariableSettings,
    ) -> Option<(Value, String)> {
        let default = default_as_json(default?, type_ref, self.schema)?;
        let Fault { value, help } = Values::of(self.program, self.host).check(field, &default).err()?;
        // Some servers write `= null` on whatever is optional. It says no more than having no default does.
        if default.is_null() && settings.nullable.is_none() {
            field.default = None;
            return None;
        }
        Some((value.unwrap_or(&default).clone(), help))
    }

    fn narrow(&mut self, field: &mut InputField, settings: &VariableSettings, path: &str) {
        if let Some((message, help)) = misfit(field, settings) {
            return self.report(settings, format!("`${path}` {message}"), help);
        }
        if let Some(Err(reason)) = settings.rules.pattern.as_ref().map(|pattern| self.host.match_pattern(pattern, "")) {
            let help = "write a JavaScript regular expression for the `u` flag, with no slashes around it";
            return self.report(settings, format!("in `${path}`, {reason}"), help);
        }
        if settings.is_bounded_against_null() {
            field.wrapping = field.wrapping.without_null();
        } else if settings.nullable == Some(false) {
            field.wrapping.make_non_null();
        }
        field.rules = Rules { values: Vec::new(), ..settings.rules.clone() };
        match field.item.clone() {
            InputType::Object(name) if !settings.fields.is_empty() => {
                field.item = InputType::Object(self.narrow_object(&name, settings, path));
            }
            InputType::Leaf(leaf) if !settings.rules.values.is_empty() => {
                self.list_values(field, &leaf, settings, path)
            }
            InputType::Object(_) | InputType::Leaf(_) => {}
        }
    }

    fn list_values(&mut self, field: &mut InputField, leaf: &Leaf, settings: &VariableSettings, path: &str) {
        let values = &settings.rules.values;
        for value in values {
            if let Err(what) = Values::of(self.program, self.host).check_leaf(leaf, &field.rules, value) {
                return self.report(
                    settings,
                    format!("the `enum` of `${path}` lists {value}"),
                    format!("it takes {what}"),
                );
            }
        }
        // Each value meets the other rules, which so have nothing left to say.
        field.rules = Rules { max_items: field.rules.max_items, ..Rules::default() };
        let Leaf::Enum(name) = leaf else { return field.rules.values.clone_from(values) };
        let mut copy = self.program.enums[name].clone();
        copy.values.retain(|own| values.iter().any(|value| value == &*own.name));
        let name = self.name_of_copy(name, path);
        self.program.enums.insert(name.clone(), copy);
        field.item = InputType::Leaf(Leaf::Enum(name));
    }

    fn narrow_object(&mut self, name: &Name, settings: &VariableSettings, path: &str) -> Name {
        let mut copy = self.program.input_objects[name].clone();
        let definition = self.schema.type_definition(name);
        for (key, inner) in &settings.fields {
            let Some(field) = copy.fields.iter_mut().find(|field| field.name == *key) else {
                let help = suggest(key, copy.fields.iter().map(|field| &field.name));
                self.report(inner, format!("`${path}` is a `{name}`, which has no field `{key}`"), help);
                continue;
            };
            self.narrow(field, inner, &format!("{path}.{key}"));
            field.docs.description = inner.description.clone().or(field.docs.description.take());
            // The team cannot change the API's default, so the model has to give a value in its place.
            let declared = definition.iter().flat_map(|it| &it.input_fields).find(|it| it.name == *key);
            if declared.is_some_and(|it| self.settle_default(field, it.default.as_ref(), &it.type_ref, inner).is_some())
            {
                (field.required, field.default) = (true, None);
            }
        }
        let name = self.name_of_copy(name, path);
        self.program.input_objects.insert(name.clone(), copy);
        name
    }

    fn name_of_copy(&self, type_name: &str, path: &str) -> Name {
        let Program { enums, input_objects, scalars, .. } = &*self.program;
        let mut name = format!("{type_name}_{}_{}", self.operation, path.replace('.', "_"));
        while enums.contains_key(&*name) || input_objects.contains_key(&*name) || scalars.contains_key(&*name) {
            name.push('_');
        }
        name.into()
    }
}

/// What is wrong with these rules on this field, and the help.
fn misfit(field: &InputField, settings: &VariableSettings) -> Option<(&'static str, &'static str)> {
    let Rules { minimum, maximum, min_length, max_length, pattern, max_items, values } = &settings.rules;
    let leaf = match &field.item {
        InputType::Leaf(leaf) => Some(leaf),
        InputType::Object(_) => None,
    };
    let has_bounds = minimum.or(*maximum).is_some();
    let has_text_rules = min_length.or(*max_length).is_some() || pattern.is_some();
    let misfits = [
        (
            matches!(leaf, Some(Leaf::Scalar(_))) && (has_bounds || has_text_rules || !values.is_empty()),
            "is a custom scalar, which takes only `nullable` and `maxItems`",
            "narrow the scalar in `scalarSchemas`",
        ),
        (
            has_bounds && !matches!(leaf, Some(Leaf::Int | Leaf::Float)),
            "is not an Int or a Float",
            "remove its `minimum` and `maximum`",
        ),
        (
            leaf == Some(&Leaf::Int) && !minimum.iter().chain(maximum).all(|bound| is_int(*bound)),
            "is an Int",
            "give it bounds that are 32-bit integers",
        ),
        (minimum.zip(*maximum).is_some_and(|(low, high)| low > high), "has a minimum above its maximum", "swap them"),
        (
            has_text_rules && !matches!(leaf, Some(Leaf::String | Leaf::Id)),
            "is not a String or an ID",
            "remove its `pattern`, `minLength` and `maxLength`",
        ),
        (
            min_length.zip(*max_length).is_some_and(|(low, high)| low > high),
            "has a `minLength` above its `maxLength`",
            "swap them",
        ),
        (max_items.is_some() && field.wrapping.nullable_lists.is_empty(), "is not a list", "remove its `maxItems`"),
        (
            !values.is_empty() && matches!(leaf, None | Some(Leaf::Boolean)),
            "is not an enum, a String, an ID or a number",
            "remove its `enum`",
        ),
        (
            settings.nullable == Some(true) && field.wrapping == field.wrapping.without_null(),
            "is Non-Null, and a rule can only narrow it",
            "remove its `nullable`",
        ),
        (
            !settings.fields.is_empty() && leaf.is_some(),
            "is not an input object, so it has no fields",
            "end the path here",
        ),
    ];
    misfits.into_iter().find_map(|(is_misfit, message, help)| is_misfit.then_some((message, help)))
}
