//! Results. A class inherits from the fragments that it spreads, and each branch of a union is a subclass.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Field, Module, Part, reference, text};
use crate::ast::Name;
use crate::case::pascal_case;
use crate::ir::{Direction, OutputField, OutputType, Record, Shape, ShapeId};

/// Past this length a nested class is named after its owner, not its whole path.
const MAX_PATH_NAME: usize = 100;

/// Narrowing a field is sound for a result, but mypy refuses it for a list.
const OVERRIDE: &str = "  # type: ignore[assignment, unused-ignore]";

#[derive(Default)]
pub struct Class<'p> {
    /// Python's method resolution order, from the class itself.
    order: Vec<String>,
    own: IndexMap<&'p str, Field<'p>>,
    /// Each branch's label and class.
    branches: Vec<(String, String)>,
    discriminator: Option<&'p Name>,
}

/// An operation or a fragment, with the classes of its unnamed shapes.
struct Owner<'n> {
    name: &'n str,
    classes: FxHashMap<ShapeId, String>,
}

impl<'p> Module<'p> {
    /// After those that it spreads, since a base class has to come first.
    pub fn declare_fragment(&mut self, name: &str) {
        let (class, fragment) = (self.fragments[name].clone(), &self.program.fragments[name]);
        if !self.classes.contains_key(&class) {
            fragment.spreads.iter().for_each(|spread| self.declare_fragment(spread));
            self.declare_result(&class, fragment.description.as_deref(), fragment.shape);
        }
    }

    pub fn declare_result(&mut self, name: &str, description: Option<&str>, shape: ShapeId) {
        let owner = &mut Owner { name, classes: FxHashMap::default() };
        self.declare_shape(owner, name, description, self.program.shape(shape));
    }

    fn declare_shape(&mut self, owner: &mut Owner, name: &str, description: Option<&str>, shape: &'p Shape) {
        let fragments = self.fragment_classes(&shape.common);
        let fields = self.fields(owner, name, &shape.common);
        self.declare_class(name, description, &fragments, fields);

        let mut branches = Vec::new();
        let mut discriminator = shape.discriminator.as_ref();
        for record in &shape.branches {
            let label = self.branch_label(record);
            let branch = self.scope.claim(&format!("{name}{label}"));
            let fields = self.fields(owner, &branch, record);
            self.declare_class(&branch, None, &[vec![name.to_owned()], self.fragment_classes(record)].concat(), fields);
            branches.push((label, branch));
        }
        if let Some(union) = fragments.iter().map(|class| &self.classes[class]).find(|class| !class.branches.is_empty())
        {
            discriminator = union.discriminator;
            for (label, inherited) in union.branches.clone() {
                let branch = self.scope.claim(&format!("{name}{label}"));
                self.declare_class(&branch, None, &[name.to_owned(), inherited], IndexMap::new());
                branches.push((label, branch));
            }
        }
        if !branches.is_empty() {
            let classes: String = branches.iter().map(|(_, class)| format!("    {class},\n")).collect();
            let by = discriminator.map(|key| format!("    by={},\n", text::string(key))).unwrap_or_default();
            self.support.include(Part::Unions);
            self.late_statement(&format!("_Union(\n    {name},\n{classes}{by})\n"));
            let class = self.classes.entry(name.to_owned()).or_default();
            (class.branches, class.discriminator) = (branches, discriminator);
        }
    }

    /// The member that it stands for if `__typename` tells, else what it selects first.
    fn branch_label(&self, record: &'p Record) -> String {
        let fields = self.program.all_fields(record);
        let typename = fields.values().find_map(|field| match &field.item {
            OutputType::Typename(typename) => Some(typename),
            OutputType::Leaf(_) | OutputType::Shape(_) => None,
        });
        match (typename, fields.values().find(|field| !matches!(field.item, OutputType::Typename(_)))) {
            (Some(typename), _) if typename.or_any_except.is_none() && matches!(typename.names.len(), 1 | 2) => {
                typename.names.iter().map(|name| pascal_case(name)).collect::<Vec<_>>().join("Or")
            }
            (_, Some(field)) => format!("With{}", pascal_case(&field.key)),
            (_, None) => "Other".into(),
        }
    }

    fn fragment_classes(&self, record: &Record) -> Vec<String> {
        record.fragments.iter().map(|name| self.fragments[&**name].clone()).collect()
    }

    fn fields(&mut self, owner: &mut Owner, class: &str, record: &'p Record) -> IndexMap<&'p str, Field<'p>> {
        let field = |field: &'p OutputField| {
            let item = self.output_item(owner, class, field);
            let item = if field.may_lack_fields { format!("_KnownMembers[{item}]") } else { item };
            (&*field.key, self.field(&field.key, item, &field.wrapping, field.optional, super::describe(&field.docs)))
        };
        record.fields.iter().map(field).collect()
    }

    fn output_item(&mut self, owner: &mut Owner, class: &str, field: &'p OutputField) -> String {
        let id = match &field.item {
            OutputType::Shape(id) => *id,
            OutputType::Leaf(leaf) => return self.leaf(leaf, Direction::Output),
            OutputType::Typename(typename) => {
                return match &typename.or_any_except {
                    Some(others) if others.is_empty() => "str".into(),
                    Some(others) => {
                        self.support.include(Part::Typenames);
                        format!("Annotated[str, _other_than({})]", text::strings(others))
                    }
                    None if typename.names.is_empty() => "Annotated[str, pydantic.Field(pattern=\"a^\")]".into(),
                    None => format!("Literal[{}]", text::strings(&typename.names)),
                };
            }
        };
        let shape = self.program.shape(id);
        if let Some(known) = shape.sole_fragment().map(|name| &self.fragments[&**name]).or(owner.classes.get(&id)) {
            return reference(known, true);
        }
        let prefix = if class.len() > MAX_PATH_NAME { owner.name } else { class };
        let name = self.scope.claim(&format!("{prefix}{}", pascal_case(&field.key)));
        self.declare_shape(owner, &name, None, shape);
        owner.classes.insert(id, name.clone());
        reference(&name, true)
    }

    fn declare_class(
        &mut self,
        name: &str,
        description: Option<&str>,
        parents: &[String],
        mut own: IndexMap<&'p str, Field<'p>>,
    ) {
        let (mut bases, mut order) = (Vec::<&str>::new(), Vec::new());
        let mut copied = Vec::new();
        let is_implied = |parent: &String| parents.iter().any(|other| self.classes[other].order[1..].contains(parent));
        for parent in parents.iter().filter(|parent| !is_implied(parent)) {
            bases.push(parent);
            match self.resolution_order(&bases) {
                Some(merged) => order = merged,
                None => copied.extend(bases.pop()),
            }
        }
        let inherited = self.visible_fields(&order);
        // Python cannot order every set of bases, so such a parent's fields are written out.
        for (key, field) in copied.iter().flat_map(|class| self.visible_fields(&self.classes[*class].order)) {
            if !self.classes[bases[0]].own.contains_key(key)
                && !inherited.get(key).is_some_and(|known| known.is_like(field))
            {
                own.entry(key).or_insert_with(|| field.clone());
            }
        }
        // Type checkers want a class to settle what its bases disagree on.
        for (key, field) in bases.iter().skip(1).flat_map(|class| self.visible_fields(&self.classes[*class].order)) {
            if !inherited[key].is_like(field) {
                own.entry(key).or_insert_with(|| inherited[key].clone());
            }
        }
        let line = |(key, field): (&&str, &Field)| {
            field.lines(&self.attributes[key], if inherited.contains_key(key) { OVERRIDE } else { "" })
        };
        let body: String = own.iter().map(line).collect();
        self.class(name, &if bases.is_empty() { "_Result".into() } else { bases.join(", ") }, description, &body);
        order.insert(0, name.to_owned());
        self.classes.insert(name.to_owned(), Class { order, own, ..Class::default() });
    }

    fn visible_fields(&self, order: &[String]) -> IndexMap<&'p str, &Field<'p>> {
        order.iter().rev().flat_map(|class| &self.classes[class].own).map(|(key, field)| (*key, field)).collect()
    }

    /// Python's C3 linearization, if there is one.
    fn resolution_order(&self, bases: &[&str]) -> Option<Vec<String>> {
        let bases: Vec<String> = bases.iter().map(|base| (*base).to_owned()).collect();
        let mut lists: Vec<&[String]> = bases.iter().map(|base| &self.classes[base].order[..]).collect();
        lists.push(&bases);
        let mut order = Vec::new();
        while !lists.is_empty() {
            let next =
                lists.iter().map(|list| &list[0]).find(|head| lists.iter().all(|other| !other[1..].contains(head)))?;
            order.push(next.clone());
            lists = lists
                .iter()
                .map(|list| &list[usize::from(list[0] == *next)..])
                .filter(|rest| !rest.is_empty())
                .collect();
        }
        Some(order)
    }
}
