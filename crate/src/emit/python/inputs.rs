//! Variables and input objects.

use super::{Module, Part, names, patterns, reference, text};
use crate::ast::Wrapping;
use crate::emit::json_schema::{of_type, with_rules};
use crate::ir::{Direction, InputField, InputType, Leaf};

impl<'p> Module<'p> {
    pub fn declare_input(&mut self, name: &str, base: &str, description: Option<&str>, fields: &'p [InputField]) {
        let attributes = names::attributes(&[fields.iter().map(|field| &*field.name).collect()]);
        let line = |field: &'p InputField| {
            let docs = field.description_for_model().map(String::from);
            let item = self.input_item(field);
            let (item, wrapping) = self.bounded_list(item, field);
            self.field(&field.name, item, &wrapping, !field.required, docs).lines(&attributes[&*field.name], "")
        };
        let body: String = fields.iter().map(line).collect();
        self.class(name, base, description, &body);
    }

    /// A list with a `maxItems` as one item, and what is left to wrap it in.
    fn bounded_list(&mut self, item: String, field: &InputField) -> (String, Wrapping) {
        let mut wrapping = field.wrapping.clone();
        let Some(most) = field.rules.max_items else { return (item, wrapping) };
        wrapping.make_non_null();
        let list = self.field("", item, &wrapping, false, None).annotation;
        let rest = Wrapping { nullable_item: field.wrapping.is_nullable(), nullable_lists: Vec::new() };
        (format!("Annotated[{list}, pydantic.Field(max_length={most})]"), rest)
    }

    /// Absent unless its rules list values or speak of text.
    fn ruled_item(field: &InputField) -> Option<String> {
        let rules = &field.rules;
        let text_type = if matches!(field.item, InputType::Leaf(Leaf::Id)) { "_Id" } else { "str" };
        if !rules.values.is_empty() {
            let python_type = match field.item {
                InputType::Leaf(Leaf::Int) => "int",
                InputType::Leaf(Leaf::Float) => "float",
                InputType::Leaf(_) | InputType::Object(_) => text_type,
            };
            return Some(format!("Annotated[{python_type}, _listed({})]", text::json(&rules.values.iter().collect())));
        }
        (rules.min_length.or(rules.max_length).is_some() || rules.pattern.is_some()).then(|| {
            let pattern =
                rules.pattern.as_deref().and_then(patterns::translate).map(|it| format!(", {}", text::string(&it)));
            let schema = text::json(&with_rules(of_type("string"), rules));
            format!("Annotated[{text_type}, _text({schema}{})]", pattern.unwrap_or_default())
        })
    }

    fn input_item(&mut self, field: &'p InputField) -> String {
        if let Some(item) = Self::ruled_item(field) {
            self.support.include(Part::Rules);
            return item;
        }
        let bounds = [("minimum", field.rules.minimum), ("maximum", field.rules.maximum)];
        let bounds: Vec<_> = bounds.iter().filter_map(|(name, bound)| Some(format!("{name}={}", (*bound)?))).collect();
        let bounds = bounds.join(", ");
        if !bounds.is_empty() {
            self.support.include(Part::Numbers);
        }
        match &field.item {
            InputType::Object(name) => reference(&self.types[&**name], self.inputs.contains(&self.types[&**name])),
            InputType::Leaf(leaf) if bounds.is_empty() => self.leaf(leaf, Direction::Input),
            InputType::Leaf(Leaf::Int) => format!("Annotated[int, _number({bounds}, whole=True)]"),
            InputType::Leaf(_) => format!("Annotated[float, _number({bounds})]"),
        }
    }
}
