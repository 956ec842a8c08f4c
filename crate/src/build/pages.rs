//! The pages of a query: which variable sets each one's size, and what a caller needs to page on. Names only
//! suggest a size: the runtime keeps a smaller page only if the answer bears it out.

use rustc_hash::FxHashSet;

use crate::ast::{Argument, OperationType, Value};
use crate::case::words;
use crate::check::{self, Checked, SelectedField, Selection, SetId};
use crate::ir::{InputField, Page};
use crate::schema::{FieldDefinition, InputValue, Schema};

// Names are compared in lowercase and without underscores.
pub const SIZES: &[&str] =
    &["first", "last", "limit", "take", "top", "pagesize", "perpage", "itemsperpage", "maxresults", "maxitems"];
/// A page's size only beside a position: alone, `size` may be a picture's.
const VAGUE_SIZES: &[&str] = &["size", "count", "max", "rows"];
const CURSORS: &[&str] =
    &["after", "before", "cursor", "nexttoken", "pagetoken", "startingafter", "endingbefore", "afterid"];
const TIMES: &[&str] = &["date", "time", "datetime", "timestamp", "timestamptz", "instant"];
const OFFSETS: &[&str] = &["offset", "skip", "start", "from", "startindex"];
/// These hold a position that the API gave: an offset if it is a number, and otherwise a cursor.
const NEXT_OFFSETS: &[&str] = &["nextpageoffset", "nextoffset", "pageoffset"];
const NUMBERS: &[&str] = &["page", "pagenumber", "pagenum", "pageno", "pageindex", "currentpage", "number"];
/// In a filter these are more often a column, or the end of a range.
const COLUMNS: &[&str] = &["size", "count", "max", "rows", "start", "from", "number"];
/// In a filter these are a page's size only beside a position: alone, `limit` may be an account's.
const COLUMN_SIZES: &[&str] = &["limit", "top", "first", "last"];
/// Parts of the names of input objects that are there to hold paging. Any other is taken for a filter.
const HOLDERS: &[&str] = &["pag", "option", "opts", "input", "param", "args", "request", "query", "slice"];
const HOLDER_DEPTH: usize = 2;
/// Parts of the names of fields that tell how to go on.
const MARKERS: &[&str] =
    &["pageinfo", "paginat", "cursor", "hasnext", "hasmore", "hasprev", "nextpage", "nexttoken", "nextoffset"];
/// Fields that repeat the page's size, or follow from it.
const ECHOES: &[&str] =
    &["limit", "take", "pagesize", "perpage", "itemsperpage", "totalpages", "pagecount", "pages", "lastpage"];
/// How far below a page those two kinds may be, as in `meta.pagination`.
const MARKER_DEPTH: usize = 2;
const TOTALS: &[&str] = &["total", "totalcount", "totalitems", "totalpages", "count"];

/// Fragments can multiply the paths to one selection.
const MAX_PLACES: usize = 1000;

#[inline(never)]
pub fn find(operation: &check::Operation, free: &[InputField], checked: &Checked, schema: &Schema) -> Vec<Page> {
    if operation.definition.operation_type != OperationType::Query || free.is_empty() {
        return Vec::new();
    }
    let mut finder = Finder { free, checked, schema, seen: FxHashSet::default(), pages: vec![] };
    finder.walk(operation.body.set, Some(""));
    finder.pages
}

struct Finder<'a> {
    free: &'a [InputField],
    checked: &'a Checked<'a>,
    schema: &'a Schema<'a>,
    seen: FxHashSet<(SetId, Option<String>)>,
    pages: Vec<Page>,
}

/// An argument or an input field that the operation gives a value.
struct Slot {
    word: String,
    is_int: bool,
    is_time: bool,
    /// Where the caller sets it, unless it is fixed.
    path: Option<String>,
}

#[derive(Clone, Copy)]
enum Given<'a> {
    Written(&'a [Argument]),
    Variable(&'a str),
}

impl<'a> Finder<'a> {
    /// `at` is absent inside a list or a page.
    fn walk(&mut self, set: SetId, at: Option<&str>) {
        let at = at.filter(|_| self.seen.len() < MAX_PLACES);
        if !self.seen.insert((set, at.map(str::to_owned))) {
            return;
        }
        let checked = self.checked;
        for selection in &checked.sets[set] {
            match selection {
                Selection::Field(field) if field.arguments.is_empty() && field.set.is_none() => {}
                Selection::Field(field) => self.visit(field, at.map(|at| join(at, &field.key))),
                Selection::Inline { set, .. } => self.walk(*set, at),
                Selection::Spread { name, .. } => self.walk(checked.fragments[name].body.set, at),
            }
        }
    }

    fn visit(&mut self, field: &'a SelectedField, at: Option<String>) {
        let page = self.page(field, at.as_deref());
        let at = at.filter(|_| page.as_ref().is_none_or(|page| page.at.is_none()) && !is_list(field));
        let page = page.filter(|page| !self.pages.contains(page));
        self.pages.extend(page);
        if let Some(set) = field.set {
            self.walk(set, at.as_deref());
        }
    }

    fn page(&self, field: &SelectedField, at: Option<&str>) -> Option<Page> {
        let (mut slots, mut defaulted) = (Vec::new(), Vec::new());
        let inputs = &field.definition.as_ref().filter(|_| !field.arguments.is_empty())?.arguments;
        self.gather(&Vec::from_iter(inputs), Given::Written(&field.arguments), 0, &mut slots, &mut defaulted);
        let among = |words: &[&str], slot: &Slot| words.contains(&slot.word.as_str());
        let paths = |test: &dyn Fn(&Slot) -> bool| -> Vec<String> {
            slots.iter().filter(|slot| test(slot)).filter_map(|slot| slot.path.clone()).collect()
        };
        let cursors =
            paths(&|slot| !slot.is_time && (among(CURSORS, slot) || (!slot.is_int && among(NEXT_OFFSETS, slot))));
        let offsets = paths(&|slot| slot.is_int && (among(OFFSETS, slot) || among(NEXT_OFFSETS, slot)));
        let is_numbered = slots.iter().any(|slot| among(NUMBERS, slot) && (slot.is_int || slot.word != "number"));
        let has_position = is_numbered || !cursors.is_empty() || !offsets.is_empty();
        let is_size = |slot: &Slot| slot.is_int && (among(SIZES, slot) || (has_position && among(VAGUE_SIZES, slot)));
        let is_numbered = is_numbered && slots.iter().any(is_size);
        let mut sizes = paths(&is_size);
        let is_page = !sizes.is_empty() || !cursors.is_empty() || !offsets.is_empty() || is_numbered;
        let any_sizes = paths(&|slot| slot.is_int && (among(SIZES, slot) || among(VAGUE_SIZES, slot)));
        if !is_page && any_sizes.is_empty() {
            return None;
        }
        let children = self.fields(field.set);
        let holds_list = |field: &&SelectedField| is_list(field) || self.fields(field.set).into_iter().any(is_list);
        // A root-field tool is built with nothing selected, and each call selects for itself.
        let selects = children.iter().any(|child| child.definition.is_some());
        if !is_list(field) && selects && !children.iter().any(holds_list) {
            return None;
        }
        // Inside a list, each record has a page with a cursor of its own, so only the caller may change the size.
        let Some(at) = at.filter(|_| is_page) else {
            return (!any_sizes.is_empty()).then(|| Page { sizes: any_sizes, ..Page::default() });
        };
        if slots.iter().any(|slot| is_size(slot) && slot.path.is_none()) {
            sizes.clear();
        }
        defaulted.retain(|path| sizes.iter().any(|size| size == path || size.starts_with(&format!("{path}."))));
        let (definition, set) = (field.definition.as_ref()?, field.set.filter(|_| selects));
        let beside_records = |test| self.beside_records(definition, set, at, MARKER_DEPTH, test);
        Some(Page {
            at: Some(at.to_owned()),
            last: paths(&|slot| slot.word == "last").pop().filter(|path| sizes.contains(path)),
            before: paths(&|slot| !slot.is_time && among(&["before", "endingbefore"], slot)).pop(),
            number: paths(&|slot| is_numbered && among(NUMBERS, slot)).pop(),
            next_offset: (!offsets.is_empty()).then(|| beside_records(is_next_offset).pop()).flatten(),
            markers: beside_records(|word, is_number| is_marker(word) || (is_number && ECHOES.contains(&word))),
            keeps: self.keeps(field, at, !cursors.is_empty()),
            sizes,
            defaulted,
            size: None,
            cursors,
            offsets,
        })
    }

    fn gather(
        &self,
        inputs: &[&InputValue],
        given: Given,
        depth: usize,
        slots: &mut Vec<Slot>,
        defaulted: &mut Vec<String>,
    ) {
        // A size beside a filter settles that the filter holds none.
        let has_size = inputs.iter().any(|input| is_size(input));
        for input in inputs.iter().filter(|input| input.type_ref.wrapping.nullable_lists.is_empty()) {
            let (mut path, mut written, mut has_default) = (None, None, input.default.is_some());
            match given {
                Given::Variable(parent) => path = Some(join(parent, &input.name)),
                Given::Written(arguments) => {
                    match arguments.iter().find(|it| it.name == input.name).map(|it| &it.value) {
                        None | Some(Value::Null) => continue,
                        Some(Value::Object(fields)) => written = Some(Given::Written(fields)),
                        Some(Value::Variable(name)) => {
                            let variable = self.free.iter().find(|it| it.name == *name);
                            has_default |= variable.is_some_and(|it| it.default.is_some());
                            path = variable.map(|it| it.name.to_string());
                        }
                        Some(_) => {}
                    }
                }
            }
            defaulted.extend(path.clone().filter(|_| has_default));
            let word = word(&input.name);
            let is_filter = !HOLDERS.iter().any(|part| word.contains(part));
            let may_hold = depth < HOLDER_DEPTH && !(is_filter && has_size);
            let holder = may_hold.then(|| self.schema.type_definition(&input.type_ref.name)).flatten();
            match (holder.filter(|it| !it.input_fields.is_empty()), written.or(path.as_deref().map(Given::Variable))) {
                (Some(holder), Some(given)) => {
                    let fields = &holder.input_fields;
                    let fields = if is_filter { paging_in_filter(fields) } else { Vec::from_iter(fields) };
                    self.gather(&fields, given, depth + 1, slots, defaulted);
                }
                _ => {
                    let name = &input.type_ref.name;
                    slots.push(Slot { word, is_int: is_whole_number(name), is_time: is_time(name), path });
                }
            }
        }
    }

    /// The fields that pass `test`, which is told whether each is a number. With no `set`, any that a call could select.
    fn beside_records(
        &self,
        owner: &FieldDefinition,
        set: Option<SetId>,
        at: &str,
        depth: usize,
        test: fn(&str, bool) -> bool,
    ) -> Vec<String> {
        let type_name = &owner.type_ref.name;
        let is_object = || self.schema.type_definition(type_name).is_some_and(|it| it.kind.is_composite());
        if depth == 0 || !owner.type_ref.wrapping.nullable_lists.is_empty() || !is_object() {
            return Vec::new();
        }
        let within = |key: &str, name: &str, definition: Option<&FieldDefinition>, set| {
            let (word, at) = (word(name), join(at, key));
            let is_number = definition.is_some_and(|it| is_whole_number(&it.type_ref.name));
            if test(&word, is_number) {
                return vec![at];
            }
            definition.map_or_else(Vec::new, |it| self.beside_records(it, set, &at, depth - 1, test))
        };
        if set.is_some() {
            let fields = self.fields(set).into_iter();
            return fields.flat_map(|it| within(&it.key, &it.name, it.definition.as_deref(), it.set)).collect();
        }
        let names = self.schema.source.field_names(type_name);
        self.schema.load_fields(type_name, names.iter());
        names
            .iter()
            .flat_map(|it| within(it, it, self.schema.field_definition(type_name, it).as_deref(), None))
            .collect()
    }

    /// What else a caller needs where no marker says where the page ends: its total, and the records' own cursors or
    /// identifiers.
    fn keeps(&self, page: &SelectedField, at: &str, has_cursor: bool) -> Vec<String> {
        let named = |owner: &SelectedField, at: &str, test: &dyn Fn(&str) -> bool| -> Vec<String> {
            let found = self.fields(owner.set).into_iter().filter(|field| test(&word(&field.name)));
            found.map(|field| join(at, &field.key)).collect()
        };
        let children = self.fields(page.set);
        let needs_total = !is_list(page) && named(page, at, &is_marker).is_empty();
        let mut keeps = if needs_total { named(page, at, &|word| TOTALS.contains(&word)) } else { Vec::new() };
        let is_cursor = |word: &str| word.contains("cursor") || word.contains("token") || NEXT_OFFSETS.contains(&word);
        let gives_cursor =
            |field: &&SelectedField| is_cursor(&word(&field.name)) || !named(field, "", &is_cursor).is_empty();
        let mut markers = children.iter().filter(|field| is_marker(&word(&field.name)));
        if has_cursor && (is_list(page) || !markers.any(gives_cursor)) {
            let inner = children.iter().filter(|field| is_list(field)).map(|field| (*field, join(at, &field.key)));
            let lists = if is_list(page) { vec![(page, at.to_owned())] } else { inner.collect() };
            for (list, at) in lists {
                let own = named(list, &at, &|word| word == "cursor");
                keeps.extend(if own.is_empty() { named(list, &at, &|word| word == "id") } else { own });
            }
        }
        keeps
    }

    /// Through fragments.
    fn fields(&self, set: Option<SetId>) -> Vec<&'a SelectedField> {
        let (mut pending, mut seen, mut fields) = (Vec::from_iter(set), FxHashSet::default(), Vec::new());
        while let Some(set) = pending.pop() {
            for selection in self.checked.sets[set].iter() {
                match selection {
                    Selection::Field(field) => fields.push(field),
                    Selection::Inline { set, .. } => pending.push(*set),
                    Selection::Spread { name, .. } => {
                        pending.extend(seen.insert(name).then(|| self.checked.fragments[name].body.set));
                    }
                }
            }
        }
        fields
    }
}

/// The fields of a filter that may set a page. Its type must show paging, whichever of them the operation sets.
fn paging_in_filter(fields: &[InputValue]) -> Vec<&InputValue> {
    let has = |name: &str| fields.iter().any(|it| is_size(it) && &*it.name == name);
    let is_position = |field: &InputValue| match &*word(&field.name) {
        "after" => has("first"),
        "before" => has("last"),
        word if COLUMNS.contains(&word) => false,
        word if OFFSETS.contains(&word) || NUMBERS.contains(&word) => is_whole_number(&field.type_ref.name),
        word => CURSORS.contains(&word) || NEXT_OFFSETS.contains(&word),
    };
    let has_position = fields.iter().any(is_position);
    let is_paged = fields.iter().any(|it| is_size(it) && (has_position || !COLUMN_SIZES.contains(&&*word(&it.name))));
    let is_holder = |field: &InputValue| word(&field.name).starts_with("pagin");
    fields.iter().filter(|it| is_holder(it) || (is_paged && (is_size(it) || is_position(it)))).collect()
}

fn is_size(input: &InputValue) -> bool {
    is_whole_number(&input.type_ref.name) && SIZES.contains(&&*word(&input.name))
}

fn is_next_offset(word: &str, is_number: bool) -> bool {
    is_number && word.starts_with("next") && NEXT_OFFSETS.contains(&word)
}

fn is_marker(word: &str) -> bool {
    MARKERS.iter().any(|part| word.contains(part)) || matches!(word, "next" | "after")
}

fn is_list(field: &SelectedField) -> bool {
    field.definition.as_ref().is_some_and(|it| !it.type_ref.wrapping.nullable_lists.is_empty())
}

/// Also a scalar such as `PositiveInt`, and `Float`, which is what some frameworks make of any number.
fn is_whole_number(type_name: &str) -> bool {
    type_name.ends_with("Int") || matches!(type_name, "Float" | "Long")
}

/// An `after` of such a type is a filter. Taken for a cursor, it would skip the records that share a time.
fn is_time(type_name: &str) -> bool {
    words(type_name).map(str::to_ascii_lowercase).any(|word| TIMES.contains(&&*word)) && !type_name.ends_with("Cursor")
}

pub fn word(name: &str) -> String {
    name.chars().filter(|letter| *letter != '_').map(|letter| letter.to_ascii_lowercase()).collect()
}

fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { [path, ".", key].concat() }
}
