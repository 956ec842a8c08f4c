//! Applies what the config says of variables: bounds, and values that the model cannot set.

use serde_json::Value;

use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::ir::{Binding, InputField, InputType, Leaf, Program, Source};
use crate::options::VariableSettings;
use crate::{ast, check};

/// The variables that the caller gives, and those that it cannot.
pub fn split(
    variables: Vec<InputField>,
    operation: &check::Operation,
    diagnostics: &mut Diagnostics,
) -> (Vec<InputField>, Vec<Binding>) {
    let (mut free, mut bound) = (Vec::new(), Vec::new());
    for mut variable in variables {
        let settings = operation.settings.variables.get(&variable.name);
        if let Some(settings) = settings {
            let definition = operation.definition.variables.iter().find(|definition| definition.name == variable.name);
            let default = definition.and_then(|definition| definition.default.as_ref());
            set_bounds(&mut variable, default, settings, diagnostics);
        }
        let Some((source, origin)) = settings.and_then(|settings| settings.source.as_ref()) else {
            free.push(variable);
            continue;
        };
        let is_single_leaf = matches!(variable.item, InputType::Leaf(_)) && variable.wrapping.nullable_lists.is_empty();
        if matches!(source, Source::Header(_)) && !is_single_leaf {
            let message = format!("a header is text, and cannot fill the list or object `${}`", variable.name);
            diagnostics.report(
                Kind::InvalidOption,
                origin.clone(),
                message,
                "bind a variable that is a scalar or an enum",
            );
        }
        bound.push(Binding { variable, source: source.clone() });
    }
    (free, bound)
}

fn set_bounds(
    variable: &mut InputField,
    default: Option<&ast::Value>,
    settings: &VariableSettings,
    diagnostics: &mut Diagnostics,
) {
    let Some((_, origin)) = settings.maximum.as_ref().or(settings.minimum.as_ref()) else { return };
    let [minimum, maximum] =
        [&settings.minimum, &settings.maximum].map(|bound| bound.as_ref().map(|(number, _)| *number));
    let range = minimum.unwrap_or(f64::MIN)..=maximum.unwrap_or(f64::MAX);
    let stray_default = default.into_iter().flat_map(numbers).find(|number| !range.contains(number));
    let is_int = |bound: &f64| f64::from(*bound as i32) == *bound;
    let name = &variable.name;
    let (message, help) = match variable.item {
        InputType::Leaf(Leaf::Int) if !minimum.iter().chain(&maximum).all(is_int) => {
            (format!("`${name}` is an Int"), "give it bounds that are 32-bit integers")
        }
        InputType::Leaf(Leaf::Int | Leaf::Float) if range.is_empty() => {
            (format!("the minimum of `${name}` is above its maximum"), "swap them")
        }
        InputType::Leaf(Leaf::Int | Leaf::Float) => match stray_default {
            Some(default) => (
                format!("the default of `${name}`, {default}, is out of these bounds"),
                "change the default or the bounds",
            ),
            None => {
                (variable.minimum, variable.maximum) = (minimum, maximum);
                return;
            }
        },
        InputType::Leaf(_) | InputType::Object(_) => {
            (format!("`${name}` is not an Int or a Float"), "remove its `minimum` and `maximum`")
        }
    };
    diagnostics.report(Kind::InvalidOption, origin.clone(), message, help);
}

/// The number itself, or those in a list.
fn numbers(value: &ast::Value) -> Vec<f64> {
    use ast::Value::{Boolean, Enum, Float, Int, List, Null, Object, String, Variable};
    match value {
        Int(digits) | Float(digits) => digits.parse().into_iter().collect(),
        List(items) => items.iter().flat_map(numbers).collect(),
        Null | Boolean(_) | String(_) | Enum(_) | Variable(_) | Object(_) => Vec::new(),
    }
}

/// Holds each fixed value to its variable's type. A custom scalar is left to its Zod schema, on each call.
pub fn check_values(program: &Program, checked: &[&check::Operation], diagnostics: &mut Diagnostics) {
    for (operation, source) in program.operations.iter().zip(checked) {
        for Binding { variable, source: bound } in &operation.bindings {
            if let Source::Value(value) = bound
                && let Err(help) = check_value(program, variable, variable.wrapping.nullable_lists.len(), value)
            {
                let origin = source.settings.variables[&variable.name]
                    .source
                    .as_ref()
                    .map_or(Origin::Project, |(_, origin)| origin.clone());
                diagnostics.report(
                    Kind::InvalidOption,
                    origin,
                    format!("this is not a value of `${}`", variable.name),
                    help,
                );
            }
        }
    }
}

/// `lists` is how many of the field's lists are still around the value.
fn check_value(program: &Program, field: &InputField, lists: usize, value: &Value) -> Result<(), String> {
    let expect =
        |is_valid: bool, what: &str| if is_valid { Ok(()) } else { Err(format!("`{}` takes {what}", field.name)) };
    let in_bounds =
        |number: f64| field.minimum.is_none_or(|it| it <= number) && field.maximum.is_none_or(|it| number <= it);
    let is_nullable =
        lists.checked_sub(1).map_or(field.wrapping.nullable_item, |level| field.wrapping.nullable_lists[level]);
    match (value, &field.item) {
        (Value::Null, _) => expect(is_nullable, "no null"),
        (Value::Array(items), _) if lists > 0 => {
            items.iter().try_for_each(|item| check_value(program, field, lists - 1, item))
        }
        _ if lists > 0 => expect(false, "a list"),
        (_, InputType::Leaf(Leaf::Scalar(_))) => Ok(()),
        (_, InputType::Leaf(Leaf::String | Leaf::Id)) => expect(value.is_string(), "a string"),
        (_, InputType::Leaf(Leaf::Boolean)) => expect(value.is_boolean(), "true or false"),
        (_, InputType::Leaf(Leaf::Float)) => {
            expect(value.as_f64().is_some_and(in_bounds), "a number within its bounds")
        }
        (_, InputType::Leaf(Leaf::Int)) => expect(
            value.as_i64().and_then(|it| i32::try_from(it).ok()).is_some_and(|it| in_bounds(it.into())),
            "a 32-bit integer within its bounds",
        ),
        (_, InputType::Leaf(Leaf::Enum(name))) => {
            expect(program.enums[name].values.iter().any(|it| value == &*it.name), &format!("a value of `{name}`"))
        }
        (Value::Object(given), InputType::Object(name)) => {
            let object = &program.input_objects[name];
            expect(!object.one_of || given.len() == 1, "exactly one key")?;
            given.keys().try_for_each(|key| {
                expect(object.fields.iter().any(|it| *it.name == **key), &format!("no key `{key}`"))
            })?;
            object.fields.iter().try_for_each(|inner| match given.get(&*inner.name) {
                Some(value) => check_value(program, inner, inner.wrapping.nullable_lists.len(), value),
                None => expect(!inner.required, &format!("a key `{}`", inner.name)),
            })
        }
        (_, InputType::Object(name)) => expect(false, &format!("a map of the fields of `{name}`")),
    }
}
