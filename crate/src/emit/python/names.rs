//! Python identifiers for the module's declarations, and for attributes.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::case::snake_case;
use crate::options::python::KEYWORDS;

/// Builtins, and the public names that the support code imports or declares.
const RESERVED_GLOBALS: &str = include_str!("reserved_globals.txt");
/// What `BaseModel` has, and what annotations mention.
const RESERVED_ATTRIBUTES: &str = include_str!("reserved_attributes.txt");
/// What `str` and `Enum` have.
const RESERVED_MEMBERS: &str = include_str!("reserved_members.txt");

/// The identifiers in use in the module, or in an enum.
pub struct Scope(FxHashSet<String>);

/// `name`, `name_`, `name_2` and so on.
fn spellings(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned(), format!("{name}_")].into_iter().chain((2..).map(move |number| format!("{name}_{number}")))
}

impl Scope {
    fn reserving<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        Self(words.chain(KEYWORDS.split_whitespace()).map(str::to_owned).collect())
    }

    pub fn of_module(support: impl Iterator<Item = &'static str>) -> Self {
        let words =
            support.flat_map(|code| code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'));
        Self::reserving(words.filter(|word| word.starts_with('_')).chain(RESERVED_GLOBALS.split_whitespace()))
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name: String =
            wanted.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }).collect();
        // Python mangles a name with two leading underscores wherever a class mentions it.
        if name.starts_with("__") || !name.starts_with(|first: char| !first.is_ascii_digit()) {
            name = format!("_{}", name.trim_start_matches('_'));
        }
        if name == "_" {
            name.push('X');
        }
        spellings(&name).find(|spelling| self.0.insert(spelling.clone())).unwrap_or_default()
    }
}

/// Pydantic and `enum` both take a name with a leading underscore for their own.
fn public(name: &str, filler: &str) -> String {
    match name.trim_start_matches('_') {
        "" => filler.to_owned(),
        rest if rest.starts_with(|first: char| first.is_ascii_digit()) => format!("{filler}_{rest}"),
        rest => rest.to_owned(),
    }
}

/// The name of each of an enum's values. Those that can stay as they are choose first.
pub fn members<'p>(values: &[&'p str]) -> FxHashMap<&'p str, String> {
    let mut scope = Scope::reserving(RESERVED_MEMBERS.split_whitespace());
    let mut values = values.to_vec();
    values.sort_by_key(|value| value.starts_with('_') || scope.0.contains(*value));
    values.into_iter().map(|value| (value, scope.claim(&public(value, "VALUE")))).collect()
}

/// The key that the support code assumes for an attribute with no alias.
pub fn implied_key(attribute: &str) -> String {
    let mut words = attribute.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.filter(|word| !word.is_empty()).fold(first, |key, word| key + &word[..1].to_ascii_uppercase() + &word[1..])
}

/// One attribute for each key, so that classes can inherit it, and different ones for the keys of any one object.
pub fn attributes<'p>(objects: &[BTreeSet<&'p str>]) -> FxHashMap<&'p str, String> {
    let reserved = Scope::reserving(RESERVED_ATTRIBUTES.split_whitespace()).0;
    let mut holders = BTreeMap::<&str, Vec<usize>>::new();
    for (index, keys) in objects.iter().enumerate() {
        keys.iter().for_each(|key| holders.entry(key).or_default().push(index));
    }
    let mut keys: Vec<_> = holders.keys().map(|key| (*key, snake_case(&public(key, "field")))).collect();
    keys.sort_by_key(|(key, name)| (reserved.contains(name), key != name, *key != implied_key(name)));

    let mut taken = vec![FxHashSet::<String>::default(); objects.len()];
    let name = |(key, wanted): (&'p str, String)| {
        let is_free = |name: &String| {
            !reserved.contains(name) && holders[key].iter().all(|holder| !taken[*holder].contains(name))
        };
        let name = spellings(&wanted).find(is_free).unwrap_or_default();
        holders[key].iter().for_each(|holder| _ = taken[*holder].insert(name.clone()));
        (key, name)
    };
    keys.into_iter().map(name).collect()
}
