//! Reads executable documents.

use super::reader::{Read, Reader, Token};
use super::values::Variables;
use super::{strings, syntax_error};
use crate::ast::{
    Documents, Field, Fragment, InlineFragment, Operation, OperationType, Selection, Spread, Text, TypeRef, Variable,
};
use crate::diagnostic::Diagnostic;

/// Parses pairs of a file's name and its text.
pub fn parse_documents<'s>(files: impl IntoIterator<Item = (&'s str, &'s str)>) -> Result<Documents, Diagnostic> {
    let mut documents = Documents::default();
    for (name, source) in files {
        read_file(&name.into(), source, &mut documents).map_err(|fault| syntax_error(name, *fault))?;
    }
    Ok(documents)
}

fn read_file(file: &Text, source: &str, documents: &mut Documents) -> Read<()> {
    let mut reader = Reader::new(source)?;
    while reader.token != Token::End {
        let (file, at, comment) = (file.clone(), reader.at, reader.comment_above());
        let is_bare = reader.text == "{";
        let description = strings::description(reader.description()?);
        if reader.skip("fragment")? {
            let name = if reader.text == "on" { reader.expected("a fragment's name")? } else { reader.name()?.into() };
            reader.expect("on")?;
            let on = reader.name()?.into();
            let (directives, selections) = (reader.directives(Variables::Allowed)?, reader.required_selections()?);
            documents.fragments.push(Fragment { file, at, name, on, description, comment, directives, selections });
            continue;
        }
        documents.operations.push(Operation {
            file,
            at,
            description,
            comment,
            operation_type: if is_bare { OperationType::Query } else { reader.operation_type()? },
            name: (reader.token == Token::Name).then(|| reader.name().map(Into::into)).transpose()?,
            variables: reader.many("(", ")", Reader::variable)?,
            directives: reader.directives(Variables::Allowed)?,
            selections: reader.required_selections()?,
        });
    }
    Ok(())
}

impl Reader<'_> {
    pub fn operation_type(&mut self) -> Read<OperationType> {
        for operation_type in [OperationType::Query, OperationType::Mutation, OperationType::Subscription] {
            if self.skip(operation_type.keyword())? {
                return Ok(operation_type);
            }
        }
        self.expected("`query`, `mutation` or `subscription`")
    }

    fn variable(&mut self) -> Read<Variable> {
        let (at, mut comment) = (self.at, self.comment_above());
        let description = strings::description(self.description()?);
        self.expect("$")?;
        let name = self.name()?.into();
        self.expect(":")?;
        let type_ref = self.type_ref().map(|(name, wrapping)| TypeRef { name: name.into(), wrapping })?;
        let (default, directives) = (self.default_value()?, self.directives(Variables::Refused)?);
        if comment.is_empty() {
            comment.extend(self.comment_after());
        }
        Ok(Variable { at, name, type_ref, default, description, comment, directives })
    }

    fn required_selections(&mut self) -> Read<Vec<Selection>> {
        if self.text == "{" { self.selections() } else { self.expected("`{`") }
    }

    fn selections(&mut self) -> Read<Vec<Selection>> {
        self.many("{", "}", |reader| reader.nested(Self::selection))
    }

    fn selection(&mut self) -> Read<Selection> {
        let at = self.at;
        if !self.skip("...")? {
            let first = self.name()?.into();
            let (alias, name) = if self.skip(":")? { (Some(first), self.name()?.into()) } else { (None, first) };
            let (arguments, directives) = (self.arguments(Variables::Allowed)?, self.directives(Variables::Allowed)?);
            return Ok(Selection::Field(Field {
                at,
                alias,
                name,
                arguments,
                directives,
                selections: self.selections()?,
            }));
        }
        let on = self.skip("on")?.then(|| self.name().map(Into::into)).transpose()?;
        if on.is_none() && self.token == Token::Name {
            let name = self.name()?.into();
            return Ok(Selection::Spread(Spread { at, name, directives: self.directives(Variables::Allowed)? }));
        }
        let directives = self.directives(Variables::Allowed)?;
        Ok(Selection::Inline(InlineFragment { at, on, directives, selections: self.required_selections()? }))
    }
}
