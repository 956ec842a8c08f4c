//! Holds a value that the team wrote to a variable's type and rules, as the runtime holds an argument.

use serde_json::{Map, Value};

use super::decimals;
use crate::diagnostic::{quoted_list, suggest};
use crate::host::Host;
use crate::ir::{InputField, InputType, Leaf, Program, Rules, Scalar};

/// The first part of a value that does not fit.
pub struct Fault<'v> {
    pub value: Option<&'v Value>,
    pub help: String,
}

pub struct Values<'a> {
    pub program: &'a Program<'a>,
    pub host: &'a dyn Host,
    /// Fails with the reason.
    pub check_scalar: &'a dyn Fn(&Scalar, &Value) -> Result<(), String>,
}

impl<'a> Values<'a> {
    /// Leaves each custom scalar to its Zod schema, on each call.
    pub fn of(program: &'a Program<'a>, host: &'a dyn Host) -> Self {
        Self { program, host, check_scalar: &|_, _| Ok(()) }
    }

    pub fn check<'v>(&self, field: &InputField, value: &'v Value) -> Result<(), Fault<'v>> {
        self.check_within(field, field.wrapping.nullable_lists.len(), value)
    }

    pub fn check_fields<'v>(&self, fields: &[InputField], given: &'v Map<String, Value>) -> Result<(), Fault<'v>> {
        if let Some(key) = given.keys().find(|key| !fields.iter().any(|field| *field.name == ***key)) {
            let help = format!("there is no key `{key}`: {}", suggest(key, fields.iter().map(|field| &field.name)));
            return Err(Fault { value: None, help });
        }
        fields.iter().try_for_each(|field| match given.get(&*field.name) {
            Some(value) => self.check(field, value),
            None if field.required => Err(Fault { value: None, help: format!("give a key `{}`", field.name) }),
            None => Ok(()),
        })
    }

    /// `lists` is how many of the field's lists are still around the value.
    fn check_within<'v>(&self, field: &InputField, lists: usize, value: &'v Value) -> Result<(), Fault<'v>> {
        let fault = |what: &str| Fault { value: Some(value), help: format!("`{}` takes {what}", field.name) };
        let expect = |is_valid: bool, what: &str| if is_valid { Ok(()) } else { Err(fault(what)) };
        let (wrapping, rules) = (&field.wrapping, &field.rules);
        let is_nullable = lists.checked_sub(1).map_or(wrapping.nullable_item, |level| wrapping.nullable_lists[level]);
        match (value, &field.item) {
            (Value::Null, _) => expect(is_nullable, "no null"),
            (Value::Array(items), _) if lists > 0 => {
                if let Some(most) = rules.max_items.filter(|_| lists == wrapping.nullable_lists.len()) {
                    expect(items.len() <= most as usize, &format!("at most {most} items"))?;
                }
                items.iter().try_for_each(|item| self.check_within(field, lists - 1, item))
            }
            _ if lists > 0 => expect(false, "a list"),
            (_, InputType::Leaf(leaf)) => self.check_leaf(leaf, rules, value).map_err(|what| fault(&what)),
            (Value::Object(given), InputType::Object(name)) => {
                let object = &self.program.input_objects[name];
                expect(!object.one_of || given.len() == 1, "exactly one key")?;
                self.check_fields(&object.fields, given)
            }
            (_, InputType::Object(_)) => expect(false, "a map of its fields"),
        }
    }

    /// Fails with what the leaf takes.
    pub fn check_leaf(&self, leaf: &Leaf, rules: &Rules, value: &Value) -> Result<(), String> {
        let expect = |is_valid: bool, what: &str| if is_valid { Ok(()) } else { Err(what.to_owned()) };
        let in_bounds =
            |number: f64| rules.minimum.is_none_or(|it| it <= number) && rules.maximum.is_none_or(|it| number <= it);
        match leaf {
            Leaf::Scalar(name) => {
                let scalar = &self.program.scalars[name];
                let is_within = scalar.bounds.is_none_or(|bounds| decimals::is_within(&bounds, value));
                expect(is_within, "a decimal number within its bounds")?;
                (self.check_scalar)(scalar, value).map_err(|reason| format!("a value of `{name}`: {reason}"))
            }
            Leaf::String | Leaf::Id => check_text(rules, value.as_str().ok_or("a string")?, self.host),
            Leaf::Boolean => expect(value.is_boolean(), "true or false"),
            Leaf::Float => expect(value.as_f64().is_some_and(in_bounds), "a number within its bounds"),
            Leaf::Int => expect(
                value.as_f64().is_some_and(|it| is_int(it) && in_bounds(it)),
                "a 32-bit integer within its bounds",
            ),
            Leaf::Enum(name) => {
                let names = || self.program.enums[name].values.iter().map(|it| &it.name);
                expect(names().any(|it| value == &**it), &format!("one of {}", quoted_list(names())))
            }
        }?;
        let is_same = |listed: &Value| listed == value || (value.is_number() && listed.as_f64() == value.as_f64());
        let is_listed = rules.values.is_empty() || rules.values.iter().any(is_same);
        expect(is_listed, &format!("one of {}", Value::from(rules.values.clone())))
    }
}

pub fn is_int(number: f64) -> bool {
    f64::from(number as i32) == number
}

fn check_text(rules: &Rules, text: &str, host: &dyn Host) -> Result<(), String> {
    let length = text.chars().count();
    match (rules.min_length, rules.max_length, &rules.pattern) {
        (Some(least), ..) if length < least as usize => Err(format!("at least {least} characters")),
        (_, Some(most), _) if length > most as usize => Err(format!("at most {most} characters")),
        (.., Some(pattern)) if host.match_pattern(pattern, text) == Ok(false) => {
            Err(format!("a string that matches `{pattern}`"))
        }
        _ => Ok(()),
    }
}
