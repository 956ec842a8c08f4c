//! Narrows variables by the team's rules.
//!
//! A rule inside an input object, or on an enum or a custom scalar, narrows a copy of the type, so that its other uses stay as they are.

use serde_json::Value;

use super::values::{Fault, Values, is_int};
use crate::ast::{self, Name, TypeRef};
use crate::check;
use crate::defaults::default_as_json;
use crate::diagnostic::{Diagnostics, Kind, Origin, suggest};
use crate::host::Host;
use crate::ir::{Bounds, Direction, InputField, InputType, Leaf, Program, Rules, Scalar, ScalarForm};
use crate::keywords::may_take;
use crate::options::VariableSettings;
use crate::options::scalars::primitives;
use crate::schema::Schema;

/// No text of these formats is a number.
const OTHER_FORMATS: [&str; 7] = ["date", "date-time", "time", "duration", "email", "uri", "uuid"];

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
    if program.scalars.values().any(|scalar| scalar.bounds.is_some()) {
        drop_replaced_scalars(program);
    }
}

/// Bounds a number of an operation that has no settings. It leaves one that has bounds, or cannot take them, as it is.
pub fn bound(
    program: &mut Program,
    operation: &str,
    field: &mut InputField,
    rules: Rules,
    schema: &Schema,
    host: &dyn Host,
) {
    let is_bounded = matches!(&field.item, InputType::Leaf(Leaf::Scalar(it)) if program.scalars[it].bounds.is_some());
    let nullable = field.wrapping.is_nullable().then_some(true);
    let (settings, name) = (VariableSettings { rules, nullable, ..VariableSettings::default() }, field.name.clone());
    if !is_bounded {
        Narrower { program, schema, host, operation, diagnostics: &mut Diagnostics::default() }
            .narrow(field, &settings, &name);
    }
}

/// A bounded copy may have taken the place of a scalar's only use as an input.
#[inline(never)]
fn drop_replaced_scalars(program: &mut Program) {
    let used = Vec::from_iter(program.input_fields().filter_map(|field| match &field.item {
        InputType::Leaf(Leaf::Scalar(name)) => Some(name.clone()),
        InputType::Leaf(_) | InputType::Object(_) => None,
    }));
    program.scalars.retain(|name, scalar| {
        scalar.forms.retain(|direction, _| *direction == Direction::Output || used.contains(name));
        !scalar.forms.is_empty()
    });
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
            InputType::Leaf(Leaf::Scalar(name)) if field.rules.minimum.or(field.rules.maximum).is_some() => {
                self.bound_scalar(field, &name, settings, path);
            }
            InputType::Object(_) | InputType::Leaf(_) => {}
        }
    }

    fn bound_scalar(&mut self, field: &mut InputField, name: &Name, settings: &VariableSettings, path: &str) {
        let bounds = Some(Bounds { minimum: field.rules.minimum.take(), maximum: field.rules.maximum.take() });
        let Scalar { description, python_type, forms, .. } = &self.program.scalars[name];
        let form = match &forms[&Direction::Input] {
            form if *form == ScalarForm::any_json() => primitives(&["string", "number"]),
            form => form.clone(),
        };
        let schema = &form.json_schema;
        let is_decimal_text = may_take(schema, "string") && !OTHER_FORMATS.iter().any(|it| schema["format"] == *it);
        if form.is_file() || !(is_decimal_text || may_take(schema, "number")) {
            let message = format!("`${path}` is a `{name}`, which is mapped to neither a number nor decimal text");
            return self.report(settings, message, "remove its `minimum` and `maximum`");
        }
        let forms = [(Direction::Input, form)].into();
        let copy = Scalar { description: description.clone(), python_type: python_type.clone(), forms, bounds };
        let name = self.name_of_copy(name, path);
        self.program.scalars.insert(name.clone(), copy);
        field.item = InputType::Leaf(Leaf::Scalar(name));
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
            matches!(leaf, Some(Leaf::Scalar(_))) && (has_text_rules || !values.is_empty()),
            "is a custom scalar, which takes only `nullable`, `minimum`, `maximum` and `maxItems`",
            "narrow the scalar in `scalarSchemas`",
        ),
        (
            has_bounds && !matches!(leaf, Some(Leaf::Int | Leaf::Float | Leaf::Scalar(_))),
            "is not an Int, a Float or a custom scalar",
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
