//! The fixed code of a module, in parts. A module holds only the parts that its declarations use.

use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// What every module has.
    Core,
    /// It has no code but its import.
    QuotedNames,
    OneOf,
    Numbers,
    Patterns,
    Rules,
    Enums,
    Typenames,
    Scalars,
    Conversions,
    Unions,
    Verdict,
    Fragments,
    Strict,
}

const IMPORTS: &str = include_str!("support/imports.py");

/// What class statements need, which Python must have run before them.
const BEFORE_MODELS: [(Part, &str); 10] = [
    (Part::Core, include_str!("support/bases/models.py")),
    (Part::OneOf, include_str!("support/bases/one_of.py")),
    (Part::Core, include_str!("support/bases/checks.py")),
    (Part::Numbers, include_str!("support/bases/numbers.py")),
    (Part::Rules, include_str!("support/bases/rules.py")),
    (Part::Enums, include_str!("support/bases/enums.py")),
    (Part::Typenames, include_str!("support/bases/typenames.py")),
    (Part::Scalars, include_str!("support/bases/scalars.py")),
    (Part::Conversions, include_str!("support/bases/conversions.py")),
    (Part::Fragments, include_str!("support/bases/fragments.py")),
];

const AFTER_MODELS: [(Part, &str); 18] = [
    (Part::Core, include_str!("support/models.py")),
    (Part::OneOf, include_str!("support/one_of.py")),
    (Part::Core, include_str!("support/values.py")),
    (Part::Patterns, include_str!("support/patterns.py")),
    (Part::Scalars, include_str!("support/scalars.py")),
    (Part::Conversions, include_str!("support/conversions.py")),
    (Part::Unions, include_str!("support/unions.py")),
    (Part::Strict, include_str!("support/strict.py")),
    (Part::Core, include_str!("support/arguments.py")),
    (Part::Core, include_str!("support/secrets.py")),
    (Part::Core, include_str!("support/internals.py")),
    (Part::Core, include_str!("support/reasons.py")),
    (Part::Core, include_str!("support/throttling.py")),
    (Part::Core, include_str!("support/answers.py")),
    (Part::Core, include_str!("support/responses.py")),
    (Part::Verdict, include_str!("support/places.py")),
    (Part::Verdict, include_str!("support/verdict.py")),
    (Part::Core, include_str!("support/tools.py")),
];

/// Every part, used or not, so that no declaration changes its name when another part comes into use.
pub fn all_code() -> impl Iterator<Item = &'static str> {
    BEFORE_MODELS.into_iter().chain(AFTER_MODELS).map(|(_, code)| code).chain([IMPORTS])
}

pub struct Support(BTreeSet<Part>);

impl Support {
    pub fn new() -> Self {
        Self([Part::Core].into())
    }

    pub fn include(&mut self, part: Part) {
        self.0.insert(part);
        if matches!(part, Part::Rules | Part::Scalars) {
            self.0.insert(Part::Patterns);
        }
    }

    pub fn before_models(&self) -> String {
        // One blank line follows imports.
        self.used(&BEFORE_MODELS).split_off(1)
    }

    pub fn after_models(&self) -> String {
        self.used(&AFTER_MODELS)
    }

    fn used(&self, files: &[(Part, &str)]) -> String {
        files.iter().filter(|(part, _)| self.0.contains(part)).flat_map(|(_, code)| ["\n\n", code]).collect()
    }

    pub fn imports(&self) -> String {
        let code = self.before_models() + &self.after_models();
        let is_used = |line: &&str| match line.trim_end().strip_prefix("import ") {
            Some(module) => names_member_of(&code, module),
            None => !line.contains("_Optional") || self.0.contains(&Part::QuotedNames),
        };
        IMPORTS.split_inclusive('\n').filter(is_used).collect()
    }
}

fn names_member_of(code: &str, module: &str) -> bool {
    code.match_indices(&format!("{module}.")).any(|(at, found)| {
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        !code[..at].ends_with(is_name) && code[at + found.len()..].starts_with(is_name)
    })
}
