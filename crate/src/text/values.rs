//! Reads what documents and schemas both hold.

use super::reader::{Read, Reader, Token};
use super::strings;
use crate::ast::{Argument, Directive, Value, Wrapping};

/// Whether a value may hold variables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variables {
    Allowed,
    Refused,
}

impl<'s> Reader<'s> {
    /// The named type, and what is around it.
    pub fn type_ref(&mut self) -> Read<(&'s str, Wrapping)> {
        let (name, mut wrapping) = if self.skip("[")? {
            let (name, mut wrapping) = self.nested(Self::type_ref)?;
            self.expect("]")?;
            wrapping.nullable_lists.push(true);
            (name, wrapping)
        } else {
            (self.name()?, Wrapping { nullable_item: true, nullable_lists: Vec::new() })
        };
        if self.skip("!")? {
            wrapping.make_non_null();
        }
        Ok((name, wrapping))
    }

    pub fn default_value(&mut self) -> Read<Option<Value>> {
        self.skip("=")?.then(|| self.value(Variables::Refused)).transpose()
    }

    pub fn directives(&mut self, variables: Variables) -> Read<Vec<Directive>> {
        let mut directives = Vec::new();
        while let (at, true) = (self.at, self.skip("@")?) {
            directives.push(Directive { at, name: self.name()?.into(), arguments: self.arguments(variables)? });
        }
        Ok(directives)
    }

    pub fn arguments(&mut self, variables: Variables) -> Read<Vec<Argument>> {
        self.many("(", ")", |reader| reader.argument(variables))
    }

    fn argument(&mut self, variables: Variables) -> Read<Argument> {
        let (at, name) = (self.at, self.name()?.into());
        self.expect(":")?;
        Ok(Argument { at, name, value: self.value(variables)? })
    }

    fn value(&mut self, variables: Variables) -> Read<Value> {
        if variables == Variables::Allowed && self.skip("$")? {
            return Ok(Value::Variable(self.name()?.into()));
        }
        if self.skip("[")? {
            return self.until("]", |reader| reader.value(variables)).map(Value::List);
        }
        if self.skip("{")? {
            return self.until("}", |reader| reader.argument(variables)).map(Value::Object);
        }
        let value = match (self.token, self.text) {
            (Token::Name, "null") => Value::Null,
            (Token::Name, flag @ ("true" | "false")) => Value::Boolean(flag == "true"),
            (Token::Name, name) => Value::Enum(name.into()),
            (Token::Int, digits) => Value::Int(digits.into()),
            (Token::Float, digits) => Value::Float(digits.into()),
            (Token::String, written) => Value::String(strings::value(written).into()),
            (Token::Punctuator | Token::End, _) => return self.expected("a value"),
        };
        self.advance()?;
        Ok(value)
    }

    fn until<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = Vec::new();
        while !self.skip(close)? {
            items.push(self.nested(&item)?);
        }
        Ok(items)
    }
}
