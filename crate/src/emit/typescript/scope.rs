//! The identifiers that the module has in use.

use rustc_hash::FxHashSet;

/// Keywords, globals and the module's own fixed names.
const RESERVED: &str = include_str!("reserved.txt");

/// TypeScript lets a type and a value have one name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Type,
    Value,
}

/// A type and its Zod schema.
#[derive(Clone)]
pub struct Declared {
    pub type_name: String,
    pub schema: String,
}

pub struct Scope {
    /// By space. The first holds both, unless they may share names.
    taken: [FxHashSet<String>; 2],
    may_share: bool,
    /// Those of sibling plugins.
    foreign: FxHashSet<String>,
}

impl Scope {
    /// Types and values `may_share` names where codegen's options ask for it: without its suffix, a fragment's type is
    /// named as its document is.
    pub fn new(foreign: FxHashSet<String>, may_share: bool) -> Self {
        let reserved = || RESERVED.split_whitespace().map(str::to_owned).collect();
        Self { taken: [reserved(), reserved()], may_share, foreign }
    }

    fn index(&self, space: Space) -> usize {
        usize::from(self.may_share && space == Space::Value)
    }

    /// `wanted`, with `Mcp` before it if a sibling declares that, and `_` after it until it is free.
    pub fn claim(&mut self, space: Space, wanted: &str) -> String {
        let is_valid = wanted.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        let mut name = match is_valid {
            true => wanted.to_owned(),
            false => wanted.replace(|it: char| !it.is_ascii_alphanumeric() && it != '$', "_"),
        };
        if self.foreign.contains(&name) {
            name.insert_str(0, "Mcp");
        } else if !name.starts_with(|first: char| !first.is_ascii_digit()) {
            name.insert(0, '_');
        }
        let index = self.index(space);
        while self.foreign.contains(&name) || !self.taken[index].insert(name.clone()) {
            name.push('_');
        }
        name
    }

    /// The schema follows its type in giving way, so that the two read as a pair.
    pub fn claim_pair(&mut self, wanted: &str) -> Declared {
        let is_taken = |space, name: &str| self.taken[self.index(space)].contains(name);
        let mut base = wanted.to_owned();
        while is_taken(Space::Type, &base) || is_taken(Space::Value, &schema_name(&base)) {
            base.push('_');
        }
        Declared { type_name: self.claim(Space::Type, &base), schema: self.claim(Space::Value, &schema_name(&base)) }
    }
}

pub fn schema_name(type_name: &str) -> String {
    [type_name, "Schema"].concat()
}
