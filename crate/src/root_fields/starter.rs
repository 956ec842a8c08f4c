//! A root field's operation as a file that a team keeps. It says in GraphQL what a root-field tool is told apart.

use super::operation::{Names, field_at, variable};
use super::page_size::{MIN_SIZE, Size};
use crate::ast::{Argument, Name, Operation, Position, Value};
use crate::directives::VARIABLE;
use crate::hidden::is_hidden;
use crate::print;
use crate::schema::{InputValue, Schema};

const LINE_WIDTH: usize = 100;

/// `operation` is synthesized, `arguments` are those of its field, and that lies below `depth` namespaces.
pub fn print(
    schema: &Schema,
    mut operation: Operation,
    (arguments, depth): (&[InputValue], usize),
    sizes: &[Size],
    description: &str,
) -> String {
    let mut of_namespaces = std::mem::take(&mut operation.variables);
    of_namespaces.retain(|it| arguments.iter().all(|own| own.name != it.name));
    let names = of_namespaces.iter().map(|it| it.name.clone()).chain(arguments.iter().map(|it| it.name.clone()));
    let mut writer = Writer { schema, names: Names(names.collect()), variables: Vec::new() };
    writer.variables.extend(of_namespaces.iter().map(|it| format!("${}: {}", it.name, it.type_ref)));

    let written = writer.arguments(arguments, None, &Vec::from_iter(sizes.iter().map(|size| (&size.path[..], size))));
    if let Some(field) = field_at(&mut operation.selections, depth) {
        field.arguments = written;
    }

    let lines = description.lines().map(|line| format!("# {}", line.replace(is_hidden, " ")).trim_end().to_owned());
    let comment: String = lines.map(|line| line + "\n").collect();
    let text = print::operation(&operation);
    let (head, body) = text.split_at(text.find(" {").unwrap_or(0));
    let variables = match writer.variables.join(", ") {
        line if line.is_empty() => line,
        line if head.len() + line.len() < LINE_WIDTH => format!("({line})"),
        _ => format!("(\n  {}\n)", writer.variables.join("\n  ")),
    };
    [&comment, head, &variables, body].concat()
}

struct Writer<'a> {
    schema: &'a Schema<'a>,
    names: Names,
    variables: Vec<String>,
}

/// A size, and what is left of its path.
type Below<'s> = (&'s [InputValue], &'s Size);

impl Writer<'_> {
    fn arguments(&mut self, inputs: &[InputValue], holder: Option<&Name>, sizes: &[Below]) -> Vec<Argument> {
        let current = inputs.iter().filter(|input| input.docs.deprecation.is_none() || input.is_required());
        let argument = |input: &InputValue| {
            let own = sizes.iter().filter(|(path, _)| path[0].name == input.name);
            let value = self.value(input, holder, &Vec::from_iter(own.map(|(path, size)| (&path[1..], *size))));
            Argument { at: Position::default(), name: input.name.clone(), value }
        };
        current.map(argument).collect()
    }

    /// A variable's default is lost once the caller gives any of it, so an object that holds a size is written out.
    fn value(&mut self, input: &InputValue, holder: Option<&Name>, sizes: &[Below]) -> Value {
        if sizes.iter().any(|(path, size)| !path.is_empty() && size.is_open && size.default.is_some())
            && let Some(object) = self.schema.type_definition(&input.type_ref.name)
        {
            return Value::Object(self.arguments(&object.input_fields, Some(&input.name), sizes));
        }
        let name = holder.map_or_else(|| input.name.clone(), |holder| self.names.claim(holder, &input.name));
        let default = sizes.iter().find_map(|(path, size)| size.default.filter(|_| path.is_empty()));
        let mut text = match default {
            Some(default) => format!("${name}: {} = {default}", input.type_ref),
            None => format!("${name}: {}", variable(name.clone(), input).type_ref),
        };
        if !sizes.is_empty() {
            text += &format!(" @{VARIABLE}({})", rules(sizes));
        }
        self.variables.push(text);
        Value::Variable(name)
    }
}

fn rules(sizes: &[Below]) -> String {
    if let [([], size)] = sizes {
        return format!("minimum: {MIN_SIZE}, maximum: {}", size.maximum);
    }
    let groups = sizes.chunk_by(|(one, _), (other, _)| one[0].name == other[0].name).map(|group| {
        let inner = rules(&Vec::from_iter(group.iter().map(|(path, size)| (&path[1..], *size))));
        format!("{}: {{ {inner} }}", group[0].0[0].name)
    });
    format!("fields: {{ {} }}", Vec::from_iter(groups).join(", "))
}
