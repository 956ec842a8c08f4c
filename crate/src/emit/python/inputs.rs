//! Variables and input objects.

use super::{Module, Part, names, reference};
use crate::ir::{Direction, InputField, InputType, Leaf};

impl<'p> Module<'p> {
    pub fn declare_input(&mut self, name: &str, base: &str, description: Option<&str>, fields: &'p [InputField]) {
        let attributes = names::attributes(&[fields.iter().map(|field| &*field.name).collect()]);
        let line = |field: &'p InputField| {
            let docs = field.description_for_model().map(String::from);
            let item = self.input_item(field);
            self.field(&field.name, item, &field.wrapping, !field.required, docs).lines(&attributes[&*field.name], "")
        };
        let body: String = fields.iter().map(line).collect();
        self.class(name, base, description, &body);
    }

    fn input_item(&mut self, field: &'p InputField) -> String {
        let bounds = [("minimum", field.minimum), ("maximum", field.maximum)];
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
