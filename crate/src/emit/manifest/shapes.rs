//! Shapes as npm/runtime/shape/types.ts has them. They are those that emit/typescript/shapes.rs writes as code.

use crate::ast::Wrapping;
use crate::emit::json::Json;
use crate::emit::json_schema::{self, Definition, Owner};
use crate::emit::listing;
use crate::emit::sharing::{self, Shared};
use crate::ir::{
    Direction, InputField, InputType, Leaf, Operation, OutputField, OutputType, Program, Record, ScalarForm, Shape,
    ShapeId,
};

pub struct Shapes<'p> {
    program: &'p Program<'p>,
    describes_outputs: bool,
    /// The shapes that the selections so far share, by key.
    named: Vec<(String, Json<'p>)>,
}

/// The operation or fragment in hand, with the unnamed shapes that it uses more than once.
struct Selection<'p>(Owner<'p>, Shared);

impl<'p> Shapes<'p> {
    pub fn new(program: &'p Program, describes_outputs: bool) -> Self {
        Self { program, describes_outputs, named: Vec::new() }
    }

    /// All that a reference can name, by key.
    pub fn into_named(mut self) -> Vec<(String, Json<'p>)> {
        let program = self.program;
        for (name, fragment) in &program.fragments {
            let shape = self.selection(Owner::Fragment(name), fragment.shape);
            self.named.push((key(&Definition::Fragment(name)), shape));
        }
        for (name, object) in &program.input_objects {
            let shape = self.input_object(&object.fields).with("oneOf", object.one_of.then_some(true));
            self.named.push((name.to_string(), shape.with("description", object.description.as_deref())));
        }
        for (name, definition) in &program.enums {
            let values: Json = definition.values.iter().map(|value| &*value.name).collect();
            let shape = Json::object([("kind", "enum".into()), ("values", values)]);
            let excerpt =
                |count: usize| Json::object([("name", (&**name).into()), ("count", Json::Number(count.into()))]);
            let shape = shape.with("excerpt", definition.excerpt().map(excerpt));
            self.named.push((name.to_string(), shape.with("description", json_schema::describe_enum(definition))));
        }
        for (name, scalar) in &program.scalars {
            for &direction in scalar.forms.keys() {
                self.named.push((key(&Definition::Scalar(name, direction)), self.scalar(name, direction)));
            }
        }
        self.named
    }

    pub fn result(&mut self, operation: &'p Operation) -> Json<'p> {
        self.selection(Owner::Operation(&operation.name), operation.result)
    }

    pub fn input_object(&self, fields: &'p [InputField]) -> Json<'p> {
        let entry = |own: &'p InputField| {
            (&*own.name, field(self.of_input(own), !own.required).with("description", own.description_for_model()))
        };
        of_kind("input").with("fields", Some(Json::Object(fields.iter().map(entry).collect())))
    }

    pub fn of_input(&self, InputField { item, rules, wrapping, .. }: &'p InputField) -> Json<'p> {
        let item = match item {
            InputType::Leaf(leaf) => json_schema::with_rules(self.leaf(leaf, Direction::Input), rules),
            InputType::Object(name) => reference(&Definition::InputObject(name)),
        };
        let mut outer = wrapping.clone();
        outer.make_non_null();
        let value = wrap(&outer, item).with("maxItems", rules.max_items);
        wrap(&Wrapping { nullable_item: wrapping.is_nullable(), nullable_lists: Vec::new() }, value)
    }

    fn scalar(&self, name: &str, direction: Direction) -> Json<'p> {
        let form = &self.program.scalars[name].forms[&direction];
        let is_described = (direction == Direction::Input || self.describes_outputs)
            && !json_schema::is_bare(self.program, name, direction);
        let json = json_schema::listed_scalar(self.program, name, direction, is_described);
        of_kind("scalar")
            .with("name", Some(name.to_owned()))
            .with("description", json_schema::unlisted_description(self.program, name, &json))
            .with("json", Some(json))
            .with("given", (*form != ScalarForm::any_json()).then_some(&form.json_schema))
            .with("bounds", self.program.scalars[name].bounds.map(listing::bounds))
            .with("isFile", form.is_file().then_some(true))
            .with("hasPatterns", form.has_patterns().then_some(true))
            .with("expression", form.zod.as_deref())
    }

    fn leaf(&self, leaf: &'p Leaf, direction: Direction) -> Json<'p> {
        match leaf {
            Leaf::String => of_kind("string"),
            Leaf::Id => of_kind("id"),
            Leaf::Int => of_kind("int"),
            Leaf::Float => of_kind("float"),
            Leaf::Boolean => of_kind("boolean"),
            Leaf::Enum(name) if self.program.enums[name].is_open(direction) => of_kind("string"),
            Leaf::Enum(name) => reference(&Definition::Enum(name, direction)),
            // With no name, it is shown in place.
            Leaf::Scalar(name) if json_schema::is_bare(self.program, name, direction) => {
                reference(&Definition::Scalar(name, direction)).without("name")
            }
            Leaf::Scalar(name) => reference(&Definition::Scalar(name, direction)),
        }
    }

    fn selection(&mut self, owner: Owner<'p>, id: ShapeId) -> Json<'p> {
        let selection = Selection(owner, sharing::of_shape(self.program, id));
        for (inner, label) in &selection.1 {
            let shape = self.object(*inner, &selection);
            self.named.push((key(&Definition::Shared(owner, label.clone())), shape));
        }
        self.object(id, &selection)
    }

    fn object(&self, id: ShapeId, selection: &Selection<'p>) -> Json<'p> {
        let Shape { common, branches, discriminator } = self.program.shape(id);
        let record = |record: &'p Record| match record.sole_fragment() {
            Some(name) => reference(&Definition::Fragment(name)),
            None => self.record(record, selection),
        };
        if branches.is_empty() {
            return record(common);
        }
        self.record(common, selection)
            .with("branches", Some(branches.iter().map(record).collect::<Json>()))
            .with("discriminator", discriminator.as_deref())
    }

    fn record(&self, Record { fields, fragments }: &'p Record, selection: &Selection<'p>) -> Json<'p> {
        let fields = fields.iter().map(|own| (&*own.key, self.output_field(own, selection))).collect();
        let fragments: Json = fragments.iter().map(|name| reference(&Definition::Fragment(name))).collect();
        of_kind("object").with("fields", Some(Json::Object(fields))).with("fragments", Some(fragments))
    }

    fn output_field(&self, own: &'p OutputField, selection: &Selection<'p>) -> Json<'p> {
        let item = match &own.item {
            OutputType::Leaf(leaf) => self.leaf(leaf, Direction::Output),
            OutputType::Typename(typename) => {
                let names = typename.or_any_except.as_ref().unwrap_or(&typename.names);
                let kind = if typename.or_any_except.is_some() { "otherTypename" } else { "typename" };
                Json::object([("kind", kind.into()), ("names", names.iter().map(|name| &**name).collect())])
            }
            OutputType::Shape(id) => match selection.1.get(id) {
                Some(label) => reference(&Definition::Shared(selection.0, label.clone())),
                None => self.object(*id, selection),
            },
        };
        let item = if own.may_lack_fields { of_kind("knownMembers").with("inner", Some(item)) } else { item };
        field(wrap(&own.wrapping, item), own.optional)
            .with("description", own.docs.description.as_deref().filter(|_| self.describes_outputs))
            .with("isPrivate", own.marks.is_private.then_some(true))
            .with("file", own.marks.file.as_deref().map(|it| Json::object([("mimeType", it.into())])))
    }
}

/// Unique in a manifest, where its name in `$defs` is unique only in one schema.
fn key(definition: &Definition) -> String {
    match definition {
        Definition::Scalar(name, Direction::Input) => format!("input.{name}"),
        Definition::Shared(Owner::Operation(name), label) => format!("operation.{name}.{label}"),
        _ => definition.key(),
    }
}

fn reference<'p>(definition: &Definition) -> Json<'p> {
    of_kind("reference").with("key", Some(key(definition))).with("name", Some(definition.key()))
}

fn of_kind(kind: &str) -> Json<'_> {
    Json::object([("kind", kind.into())])
}

fn wrap<'p>(wrapping: &Wrapping, item: Json<'p>) -> Json<'p> {
    let list = |item| of_kind("list").with("item", Some(item));
    wrapping.apply(item, list, |inner| of_kind("nullable").with("inner", Some(inner)))
}

fn field(shape: Json, optional: bool) -> Json {
    Json::object([("shape", shape)]).with("optional", optional.then_some(true))
}
