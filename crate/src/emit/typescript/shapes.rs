//! Shapes as code. npm/runtime/module/vocabulary.ts has the words that a module may use.

use super::Context;
use super::code::Code;
use crate::ast::Wrapping;
use crate::ir::{Direction, InputField, InputType, Leaf, Marks, OutputField, OutputType, Record, Rules, Shape};

/// What stands for one value, inside its lists.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    /// An expression, after which methods can follow.
    Call,
    /// Another declaration's name, which only a function can wrap.
    Name,
}

impl Context<'_> {
    fn t<'c>(&self, code: &'c mut Code) -> &'c mut Code {
        self.uses_vocabulary.set(true);
        code.push("t.")
    }

    /// A function that has its parameter only if its body uses it, since `noUnusedParameters` refuses another.
    pub fn schema_function(&self, code: &mut Code, body: impl FnOnce(&mut Code)) {
        let start = code.text.len();
        body(code);
        code.text.insert_str(start, if self.uses_vocabulary.take() { "(t) => " } else { "() => " });
    }

    pub fn input_fields(&self, code: &mut Code, fields: &[InputField]) {
        self.schema_function(code, |code| {
            code.push("(").members(fields, ",", false, |code, field| {
                self.input_field(code.key(&field.name).push(": "), field, field.description_for_model().as_deref());
            });
            code.push(")");
        });
    }

    pub fn input_field(&self, code: &mut Code, field: &InputField, description: Option<&str>) {
        let write_item = |code: &mut Code| match &field.item {
            InputType::Object(name) => named(code, &self.names.types[&**name].schema),
            InputType::Leaf(leaf) => {
                let item = self.leaf(code, leaf, Direction::Input);
                item_rules(code, &field.rules);
                item
            }
        };
        self.field(code, &field.wrapping, field.rules.max_items, !field.required, description, write_item);
    }

    /// Plain fields, or an expression.
    pub fn output_root(&self, code: &mut Code, shape: &Shape) {
        self.schema_function(code, |code| {
            if shape.branches.is_empty() && shape.common.fragments.is_empty() {
                self.output_fields(code.push("("), &shape.common).push(")");
            } else {
                self.shape(code, shape);
            }
        });
    }

    fn shape(&self, code: &mut Code, shape: &Shape) -> Item {
        if shape.branches.is_empty() {
            return self.record(code, &shape.common);
        }
        match &shape.discriminator {
            Some(key) => self.t(code).push("discriminatedUnion(").string(key).push(", "),
            None => self.t(code).push("union("),
        };
        self.object(code, &shape.common);
        code.enclosed(", [", "])", |code| {
            for branch in &shape.branches {
                self.record(code.line(), branch);
                code.push(",");
            }
        });
        Item::Call
    }

    fn record(&self, code: &mut Code, record: &Record) -> Item {
        match record.sole_fragment() {
            Some(name) => named(code, &self.names.fragments[&**name].declared.schema),
            None => self.object(code, record),
        }
    }

    fn object(&self, code: &mut Code, record: &Record) -> Item {
        if record.fragments.is_empty() {
            self.output_fields(self.t(code).push("object("), record);
        } else {
            let fragments = record.fragments.iter().map(|name| &self.names.fragments[&**name].declared.schema);
            self.t(code).push("merge(").separated(fragments, ", ", |code, schema| _ = code.push(schema));
            if !record.fields.is_empty() {
                self.output_fields(code.push(", "), record);
            }
        }
        code.push(")");
        Item::Call
    }

    fn output_fields<'c>(&self, code: &'c mut Code, record: &Record) -> &'c mut Code {
        code.members(&record.fields, ",", self.is_one_line(record), |code, field| self.output_field(code, field))
    }

    fn output_field(&self, code: &mut Code, field: &OutputField) {
        let description = field.docs.description.as_deref().filter(|_| self.describes_outputs);
        let item = |code: &mut Code| match &field.item {
            OutputType::Leaf(leaf) => self.leaf(code, leaf, Direction::Output),
            OutputType::Typename(typename) => {
                match (&typename.or_any_except, &typename.names[..]) {
                    (Some(others), _) => self.t(code).push("otherThan(").strings(others),
                    (None, [name]) => self.t(code).push("typename(").string(name),
                    (None, names) => self.t(code).push("typename(").strings(names),
                }
                .push(")");
                Item::Call
            }
            OutputType::Shape(id) => match self.shared.get(id) {
                Some(declared) => named(code, &declared.schema),
                None => self.shape(code, self.program.shape(*id)),
            },
        };
        code.key(&field.key).push(": ");
        let Marks { is_private, file } = &field.marks;
        if *is_private {
            self.t(code).push("private(");
        }
        if file.is_some() {
            self.t(code).push("file(");
        }
        self.field(code, &field.wrapping, None, field.optional, description, |code| {
            if !field.may_lack_fields {
                return item(code);
            }
            item(self.t(code).push("knownMembers("));
            code.push(")");
            Item::Call
        });
        if let Some(mime_type) = file {
            code.push(", ").string(mime_type).push(")");
        }
        code.push(if *is_private { ")" } else { "" });
    }

    fn leaf(&self, code: &mut Code, leaf: &Leaf, direction: Direction) -> Item {
        match leaf {
            Leaf::String => self.t(code).push("string"),
            Leaf::Id => self.t(code).push("id"),
            Leaf::Int => self.t(code).push("int"),
            Leaf::Float => self.t(code).push("float"),
            Leaf::Boolean => self.t(code).push("boolean"),
            Leaf::Enum(name) if self.program.enums[name].is_open(direction) => self.t(code).push("string"),
            Leaf::Enum(name) => return named(code, &self.names.types[&**name].schema),
            Leaf::Scalar(name) => return named(code, &self.scalar_schemas[&(&**name, direction)]),
        };
        Item::Call
    }

    fn field(
        &self,
        code: &mut Code,
        wrapping: &Wrapping,
        max_items: Option<u32>,
        optional: bool,
        description: Option<&str>,
        write_item: impl FnOnce(&mut Code) -> Item,
    ) {
        for _ in &wrapping.nullable_lists {
            self.t(code).push("list(");
        }
        let start = code.text.len();
        let mut item = write_item(code);
        let mut wrap = |code: &mut Code, word: Option<&str>, description: Option<&str>| {
            match (word, item) {
                (Some(word), Item::Call) => _ = code.all([".", word, "("]),
                (Some(word), Item::Name) => {
                    self.uses_vocabulary.set(true);
                    code.text.insert_str(start, &["t.", word, "("].concat());
                    code.push(if description.is_some() { ", " } else { "" });
                }
                (None, _) => {}
            }
            description.inspect(|text| _ = code.string(text));
            code.push(if word.is_some() { ")" } else { "" });
            item = Item::Call;
        };
        let mut is_nullable = wrapping.nullable_item;
        for &is_list_nullable in &wrapping.nullable_lists {
            wrap(code, is_nullable.then_some("nullable"), None);
            code.push(")");
            is_nullable = is_list_nullable;
        }
        max_items.inspect(|most| _ = code.all([".max(", &most.to_string(), ")"]));
        let outermost = match (is_nullable, optional) {
            (true, true) => Some("nullish"),
            (true, false) => Some("nullable"),
            (false, true) => Some("optional"),
            (false, false) => description.map(|_| "required"),
        };
        wrap(code, outermost, description);
    }
}

fn item_rules(code: &mut Code, rules: &Rules) {
    let least = rules.minimum.or(rules.min_length.map(f64::from));
    let most = rules.maximum.or(rules.max_length.map(f64::from));
    for (method, bound) in [(".min(", least), (".max(", most)] {
        bound.inspect(|bound| _ = code.all([method, &bound.to_string(), ")"]));
    }
    if let Some(pattern) = &rules.pattern {
        code.push(".pattern($patterns.pattern(").string(pattern).push("))");
    }
    if !rules.values.is_empty() {
        code.push(".only(").json(&rules.values.iter().collect()).push(")");
    }
}

fn named(code: &mut Code, schema: &str) -> Item {
    code.push(schema);
    Item::Name
}
