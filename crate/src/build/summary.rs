//! The description of a tool that has none of its own: what its root fields do, what it returns, and how to page.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::ast::OperationType;
use crate::case::words;
use crate::check::{self, Checked, SelectedField, Selection, SetId};
use crate::ir::{Operation, Page};
use crate::schema::FieldDefinition;

/// The most root fields whose results are told, and the most keys of each.
const MAX_ROOTS: usize = 3;
const MAX_KEYS: usize = 6;

const READ_VERBS: &[&str] = &["get", "fetch", "find", "list", "read", "search", "query"];
/// What APIs call the list in a page.
const PAGE_LISTS: &[&str] = &["nodes", "edges", "items", "elems", "results", "data", "records"];
const NEXT_CURSORS: &[&str] =
    &["endCursor", "nextCursor", "nextToken", "nextPageToken", "next", "nextPageOffset", "nextOffset"];

/// A selected field, with the selections of each place that selects it.
pub struct Selected<'c> {
    pub field: &'c SelectedField,
    pub definition: &'c FieldDefinition,
    pub sets: Vec<SetId>,
    is_private: bool,
}

impl Selected<'_> {
    fn is_list(&self) -> bool {
        !self.definition.type_ref.wrapping.nullable_lists.is_empty()
    }
}

#[inline(never)]
pub fn of(
    operation: &Operation,
    source: &check::Operation,
    contrast: Option<String>,
    checked: &Checked,
) -> Vec<String> {
    let roots = fields(&[source.body.set], checked);
    let is_query = operation.operation_type == OperationType::Query;
    let purposes: IndexSet<String> = roots.iter().map(|root| purpose(root, "", is_query, checked)).collect();
    let results: Vec<String> =
        roots.iter().take(MAX_ROOTS).map(|root| result(root, "", &operation.pages, checked)).collect();
    let rest = if roots.len() > MAX_ROOTS { "; and more" } else { "" };
    let returns = (!results.is_empty()).then(|| format!("Returns {}{rest}.", results.join("; ")));
    let paging = operation.pages.iter().find_map(|page| paging(page, source.body.set, checked));
    let mut lines: Vec<String> = purposes.into_iter().chain(returns).chain(paging).collect();
    // A search result has only a description's start, so the contrast follows the first paragraph.
    if let (Some(first), Some(contrast)) = (lines.first_mut(), contrast) {
        let end = first.find("\n\n").unwrap_or(first.len());
        first.insert_str(end, &format!("\n{contrast}"));
    }
    lines
}

/// One for each key that the model sees, through fragments.
pub fn fields<'c>(sets: &[SetId], checked: &'c Checked) -> Vec<Selected<'c>> {
    let mut found = IndexMap::<&str, Selected, FxBuildHasher>::default();
    let mut seen = FxHashSet::default();
    let mut pending: Vec<&Selection> = sets.iter().flat_map(|set| &checked.sets[*set]).rev().collect();
    while let Some(selection) = pending.pop() {
        let inner = match selection {
            Selection::Field(field) => {
                if let Some(definition) = field.definition.as_deref() {
                    let new = || Selected { field, definition, sets: Vec::new(), is_private: false };
                    let selected = found.entry(&field.key).or_insert_with(new);
                    selected.sets.extend(field.set);
                    selected.is_private |= field.marks.is_private;
                }
                continue;
            }
            Selection::Inline { set, .. } => *set,
            Selection::Spread { name, .. } => checked.fragments[name].body.set,
        };
        if seen.insert(inner) {
            pending.extend(checked.sets[inner].iter().rev());
        }
    }
    found.into_values().filter(|it| !it.is_private).collect()
}

/// The one field that does the work, if `outer` only leads to it, as `pages` does in `pages { create(title: $title) }`.
pub fn within_namespace<'c>(outer: &Selected, checked: &'c Checked) -> Option<Selected<'c>> {
    if !outer.definition.arguments.is_empty() || outer.definition.docs.description.is_some() || outer.is_list() {
        return None;
    }
    let [inner] = <[Selected; 1]>::try_from(fields(&outer.sets, checked)).ok()?;
    let is_named =
        ["Query", "Queries", "Mutation", "Mutations"].iter().any(|it| outer.definition.type_ref.name.ends_with(it));
    (is_named || !inner.field.arguments.is_empty()).then_some(inner)
}

fn purpose(root: &Selected, above: &str, is_query: bool, checked: &Checked) -> String {
    let name = format!("{above}{}", root.field.name);
    if let Some(inner) = within_namespace(root, checked) {
        return purpose(&inner, &format!("{name} "), is_query, checked);
    }
    if let Some(description) = &root.definition.docs.description {
        return description.to_string();
    }
    let words: Vec<String> = words(&name).map(str::to_ascii_lowercase).collect();
    match &words[..] {
        _ if !is_query => format!("Makes a change: {}.", words.join(" ")),
        [verb, noun @ ..] if !noun.is_empty() && READ_VERBS.contains(&&**verb) => format!("Reads {}.", noun.join(" ")),
        _ => format!("Reads {}.", words.join(" ")),
    }
}

/// Of a page it tells the records, since its own keys say nothing. So it does of a record that only leads to a page.
fn result(root: &Selected, above: &str, pages: &[Page], checked: &Checked) -> String {
    let (mut path, mut definition, mut is_list) =
        (format!("{above}{}", root.field.key), root.definition, root.is_list());
    if let Some(inner) = within_namespace(root, checked) {
        return result(&inner, &format!("{path}."), pages, checked);
    }
    let mut inner = fields(&root.sets, checked);
    let leads_to_page = |it: &&Selected| {
        let way = format!("{path}.{}.", it.field.key);
        pages.iter().filter_map(|page| page.at.as_ref()).any(|at| format!("{at}.").starts_with(&way))
    };
    if let [only] = Vec::from_iter(inner.iter().filter(|it| &*it.field.name != "id"))[..]
        && leads_to_page(&only)
    {
        return result(only, &format!("{path}."), pages, checked);
    }
    let is_page = !is_list && inner.iter().filter(|it| !it.sets.is_empty()).count() <= 2;
    let list = inner.iter().find(|it| is_page && it.is_list() && PAGE_LISTS.contains(&&*it.field.name));
    if let Some(list) = list {
        (path, definition, is_list) = (format!("{path}.{}", list.field.key), list.definition, true);
        let is_edges = &*list.field.name == "edges";
        inner = fields(&list.sets, checked);
        if let Some(node) = inner.iter().find(|it| is_edges && &*it.field.name == "node") {
            (path, definition) = (format!("{path}.{}", node.field.key), node.definition);
            inner = fields(&node.sets, checked);
        }
    }
    let mut keys = inner.iter().take(MAX_KEYS).map(|it| &*it.field.key).collect::<Vec<_>>().join(", ");
    if inner.len() > MAX_KEYS {
        keys += &format!(" and {} more", inner.len() - MAX_KEYS);
    }
    let list = if is_list { "a list of " } else { "" };
    let keys = if keys.is_empty() { keys } else { format!(" ({keys})") };
    format!("{path}: {list}{}{keys}", definition.type_ref.name)
}

fn paging(page: &Page, root: SetId, checked: &Checked) -> Option<String> {
    let at = page.at.as_deref()?;
    let set_to = |cursor: &str, names: &[&str], otherwise: &str| {
        let step = |sets: Vec<SetId>, key: &str| {
            Some(fields(&sets, checked).into_iter().find(|it| &*it.field.key == key)?.sets)
        };
        let inner = at.split('.').try_fold(vec![root], step).unwrap_or_default();
        let path = cursor_path(&fields(&inner, checked), names, checked, 1).map(|path| format!("{at}.{path}"));
        format!("set {cursor} to {}", path.as_deref().unwrap_or(otherwise))
    };
    let next = if let Some(cursor) = page.cursors.iter().find(|it| page.before.as_ref() != Some(it)) {
        Some(set_to(cursor, NEXT_CURSORS, "the last cursor"))
    } else if let Some(offset) = page.offsets.first() {
        let told = page.next_offset.as_ref().map(|next| format!("set {offset} to {next}"));
        told.or_else(|| Some(format!("raise {offset} by the page size")))
    } else if let Some(number) = &page.number {
        Some(format!("add 1 to {number}"))
    } else {
        // Without `last`, `before` only ends a range.
        page.last.as_ref().and(page.before.as_ref()).map(|before| set_to(before, &["startCursor"], "the first cursor"))
    };
    let size = page.sizes.iter().find(|it| page.last.as_ref() != Some(it)).or(page.last.as_ref());
    let sentences =
        [size.map(|size| format!("Page size: {size}.")), next.map(|next| format!("For the next page, {next}."))];
    sentences.into_iter().flatten().reduce(|size, next| format!("{size} {next}"))
}

/// Its path, at most `depth` objects down and in no list.
fn cursor_path(level: &[Selected], names: &[&str], checked: &Checked, depth: usize) -> Option<String> {
    let own = level.iter().find(|it| it.sets.is_empty() && names.contains(&&*it.field.name));
    own.map(|it| it.field.key.to_string()).or_else(|| {
        let mut objects = level.iter().filter(|it| depth > 0 && !it.is_list() && !it.sets.is_empty());
        objects.find_map(|it| {
            Some(format!("{}.{}", it.field.key, cursor_path(&fields(&it.sets, checked), names, checked, depth - 1)?))
        })
    })
}
