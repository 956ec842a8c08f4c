//! The fixed code of a module, in parts. A module holds only the parts that its declarations use.

use std::collections::BTreeSet;

/// In the order that they are written. `Tools` is last, since all that follows `ToolDefinition` is exported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Models,
    /// It has no code but its import.
    QuotedNames,
    OneOf,
    Checks,
    Numbers,
    Patterns,
    Rules,
    Enums,
    Typenames,
    Scalars,
    Conversions,
    Unions,
    Responses,
    Outcome,
    Fragments,
    Strict,
    Tools,
}

const IMPORTS: &str = include_str!("support/imports.py");

const CODE: [(Part, &str); 16] = [
    (Part::Models, include_str!("support/models.py")),
    (Part::OneOf, include_str!("support/one_of.py")),
    (Part::Checks, include_str!("support/checks.py")),
    (Part::Numbers, include_str!("support/numbers.py")),
    (Part::Patterns, include_str!("support/patterns.py")),
    (Part::Rules, include_str!("support/rules.py")),
    (Part::Enums, include_str!("support/enums.py")),
    (Part::Typenames, include_str!("support/typenames.py")),
    (Part::Scalars, include_str!("support/scalars.py")),
    (Part::Conversions, include_str!("support/conversions.py")),
    (Part::Unions, include_str!("support/unions.py")),
    (Part::Responses, include_str!("support/responses.py")),
    (Part::Outcome, include_str!("support/outcome.py")),
    (Part::Fragments, include_str!("support/fragments.py")),
    (Part::Strict, include_str!("support/strict.py")),
    (Part::Tools, include_str!("support/tools.py")),
];

/// Every part, used or not, so that no declaration changes its name when another part comes into use.
pub fn all_code() -> impl Iterator<Item = &'static str> {
    CODE.into_iter().map(|(_, code)| code).chain([IMPORTS])
}

pub struct Support(BTreeSet<Part>);

impl Support {
    pub fn new() -> Self {
        Self([Part::Models, Part::Responses, Part::Tools].into())
    }

    pub fn include(&mut self, part: Part) {
        self.0.insert(part);
        if matches!(part, Part::Rules | Part::Scalars) {
            self.0.insert(Part::Patterns);
        }
        if matches!(part, Part::Numbers | Part::Rules | Part::Typenames | Part::Scalars) {
            self.0.insert(Part::Checks);
        }
    }

    pub fn code(&self) -> String {
        CODE.into_iter().filter(|(part, _)| self.0.contains(part)).flat_map(|(_, code)| ["\n\n", code]).collect()
    }

    pub fn imports(&self) -> String {
        let code = self.code();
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
