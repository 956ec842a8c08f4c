//! Makes one rule of those that the walk noted for one place, and drops what no answer could need.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::{Meaning, Path, Rule, Sign, VerdictRules};

pub fn tidy(verdict: &mut VerdictRules) {
    let mut rules = IndexMap::<_, Rule, FxBuildHasher>::default();
    for rule in std::mem::take(&mut verdict.rules) {
        match rules.entry((rule.meaning, rule.path.clone(), std::mem::discriminant(&rule.sign))) {
            Entry::Occupied(known) => merge(known.into_mut(), rule),
            Entry::Vacant(free) => _ = free.insert(rule),
        }
    }
    verdict.rules = rules.into_values().collect();

    // Items count only beside a refusal, and a flag that refuses is not one of them.
    let write_of =
        |path: &Path| (1..=path.0.len()).find_map(|end| verdict.writes.get_index_of(&Path(path.0[..end].into())));
    let mut refusals = FxHashMap::<_, Vec<&Path>>::default();
    for rule in verdict.rules.iter().filter(|rule| rule.meaning == Meaning::Refused) {
        refusals.entry(write_of(&rule.path)).or_default().push(&rule.path);
    }
    verdict.items.retain(|item| refusals.get(&write_of(item)).is_some_and(|paths| paths.iter().any(|it| *it != item)));
}

fn merge(known: &mut Rule, other: Rule) {
    unite(&mut known.messages, other.messages);
    match (&mut known.sign, other.sign) {
        // What one selection of a field leaves out, another may select.
        (Sign::Members(members), Sign::Members(others)) if known.meaning == Meaning::Unconfirmed => {
            members.retain(|member| others.contains(member));
            unite(&mut known.passing, other.passing);
            return;
        }
        (Sign::Members(members), Sign::Members(others)) => unite(members, others),
        (Sign::Values(values), Sign::Values(others)) => unite(values, others),
        _ => {}
    }
    known.passing.retain(|name| other.passing.contains(name));
}

fn unite<T: PartialEq>(these: &mut Vec<T>, others: Vec<T>) {
    let new: Vec<_> = others.into_iter().filter(|it| !these.contains(it)).collect();
    these.extend(new);
}
