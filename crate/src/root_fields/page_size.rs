//! A default and a maximum for the size of a list's page, so that a first call is small.

use super::defaults::is_aggregate;
use crate::ast::Value;
use crate::build;
use crate::graph::{Graph, Link};
use crate::host::Host;
use crate::ir::{self, InputField, InputType, Program, Rules};
use crate::schema::{InputValue, Schema, TypeDefinition};

const DEFAULT_SIZE: u32 = 10;
/// The most that GitHub, Saleor and many others give.
const MAX_SIZE: u32 = 100;
/// Many APIs take 0 or -1 for no limit.
pub const MIN_SIZE: u32 = 1;

/// An argument or an input field that sets the size.
pub struct Size {
    /// The argument, and the input fields below it.
    pub path: Vec<InputValue>,
    pub default: Option<u32>,
    /// That default is the schema's.
    pub is_own_default: bool,
    pub maximum: u32,
    /// The objects around it can be written out field by field, or made if the caller gives none.
    pub is_open: bool,
}

/// The sizes of the field that `route` ends in, of those that `build` has found in its operation.
pub fn sizes(graph: &Graph, schema: &Schema, route: &[Link], operation: &ir::Operation) -> Vec<Size> {
    let at = Vec::from_iter(route.iter().map(|link| &*link.name)).join(".");
    let page = operation.pages.iter().find(|page| page.at.as_ref() == Some(&at));
    let Some((page, link)) = page.zip(route.last()).filter(|(_, link)| is_list(graph, link)) else { return Vec::new() };
    let forward = Vec::from_iter(page.sizes.iter().filter(|path| page.last.as_ref() != Some(path)));
    // Of two ways to page, as by `limit` or by `pageSize`, an API may refuse one's size beside the other's position.
    let main = match (&forward[..], &page.last) {
        ([only], _) => Some(*only),
        ([], last) => last.as_ref(),
        _ => None,
    };
    let size = |path: &String| {
        let (path_is_main, (path, is_open)) = (main == Some(path), follow(schema, &link.definition.arguments, path)?);
        let input = path.last()?;
        let own = match &input.default {
            Some(Value::Int(digits) | Value::Float(digits)) => digits.parse().ok().map(|it: f64| it as u32),
            _ => None,
        };
        let own = own.filter(|size| *size >= MIN_SIZE);
        Some(Size {
            default: own.or((path_is_main && is_open).then_some(DEFAULT_SIZE)),
            is_own_default: own.is_some(),
            maximum: MAX_SIZE.max(own.unwrap_or(0)),
            is_open,
            path,
        })
    };
    let mut sizes: Vec<Size> = page.sizes.iter().filter_map(size).collect();
    if sizes.iter().any(|size| size.is_own_default) {
        sizes.iter_mut().filter(|size| !size.is_own_default).for_each(|size| size.default = None);
    }
    sizes
}

/// An aggregate's `limit` bounds what it counts, so a default would falsify the count.
fn is_list(graph: &Graph, link: &Link) -> bool {
    link.lists() > 0 || (!is_aggregate(&link.target) && holds_list(graph, &link.target, 2))
}

fn holds_list(graph: &Graph, parent: &TypeDefinition, depth: usize) -> bool {
    let is_list = |link: &Link| link.lists() > 0 || holds_list(graph, &link.target, depth - 1);
    depth > 0
        && parent.kind.is_composite()
        && (graph.links(parent).iter().any(is_list)
            || graph.members(parent).iter().any(|member| holds_list(graph, member, depth)))
}

/// With whether it is open.
fn follow(schema: &Schema, inputs: &[InputValue], path: &str) -> Option<(Vec<InputValue>, bool)> {
    let (name, rest) = path.split_once('.').unwrap_or((path, ""));
    let input = inputs.iter().find(|it| &*it.name == name)?;
    if rest.is_empty() {
        return Some((vec![input.clone()], true));
    }
    let object = schema.type_definition(&input.type_ref.name)?;
    let (mut below, is_open) = follow(schema, &object.input_fields, rest)?;
    let needs_more = object.input_fields.iter().any(|it| it.is_required() && it.name != below[0].name);
    let has_default = match &input.default {
        Some(Value::Object(fields)) => !fields.is_empty(),
        other => !matches!(other, None | Some(Value::Null)),
    };
    below.insert(0, input.clone());
    Some((below, is_open && !object.one_of && !has_default && (input.is_required() || !needs_more)))
}

/// For a root-field tool, whose arguments keep the schema's form. The runtime sets the default where none is given.
pub fn apply(program: &mut Program, index: usize, sizes: &[Size], schema: &Schema, host: &dyn Host) {
    let operation = program.operations[index].name.clone();
    for size in sizes {
        let ours = size.default.filter(|_| !size.is_own_default);
        let Some(mut field) = field_at(program, index, &size.path).cloned() else { continue };
        let rules = Rules { minimum: Some(MIN_SIZE.into()), maximum: Some(size.maximum.into()), ..Rules::default() };
        build::bound(program, &operation, &mut field, rules, schema, host);
        if let Some(size) = ours {
            field.default = Some(size.to_string());
            field.docs.description = field.docs.description.as_deref().and_then(build::without_default);
        }
        field.required &= ours.is_none() || size.path.len() > 1;
        if let Some(place) = field_at(program, index, &size.path) {
            *place = field;
        }
        let path = Vec::from_iter(size.path.iter().map(|it| &*it.name)).join(".");
        for page in program.operations[index].pages.iter_mut().filter(|it| ours.is_some() && it.sizes.contains(&path)) {
            page.size = ours;
            page.defaulted.clear();
        }
    }
}

fn field_at<'p>(program: &'p mut Program, index: usize, path: &[InputValue]) -> Option<&'p mut InputField> {
    let (input, holders) = path.split_last()?;
    let fields = match holders.last() {
        Some(holder) => &mut program.input_objects.get_mut(&holder.type_ref.name)?.fields,
        None => &mut program.operations[index].variables,
    };
    fields.iter_mut().find(|field| field.name == input.name && matches!(field.item, InputType::Leaf(_)))
}
