//! Judges one pair of schemas, one level deep.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde_json::Value;

use super::alternatives::{Alternative, Node, expand};
use super::tools::changed;
use super::{Contract, Level};
use crate::ir::Direction;

#[derive(Clone)]
pub struct Found {
    pub level: Level,
    pub kind: &'static str,
    pub message: String,
}

/// The narrow side must fit in the wide one.
#[derive(Clone)]
pub struct Pair<'c> {
    pub narrow: Node<'c>,
    pub wide: Node<'c>,
}

#[derive(Default)]
pub struct Verdict<'c> {
    /// Each with the step from this node that it is about, such as `.name`.
    pub found: Vec<(String, Found)>,
    pub below: Vec<(String, Pair<'c>)>,
}

pub struct Judge<'c> {
    pub direction: Direction,
    pub narrow: &'c Contract,
    pub wide: &'c Contract,
}

impl<'c> Judge<'c> {
    fn either<T>(&self, input: T, output: T) -> T {
        if self.direction == Direction::Input { input } else { output }
    }

    fn breaking(&self, verdict: &mut Verdict, step: &str, of_input: String, of_output: String) {
        let found = Found {
            level: Level::Breaking,
            kind: self.either("input-narrowed", "output-widened"),
            message: self.either(of_input, of_output),
        };
        verdict.found.push((step.into(), found));
    }

    /// The wide side takes more than it needs to: the model may send more, or a result promises more.
    fn slack(&self, verdict: &mut Verdict, step: &str, of_input: String, of_output: String) {
        let found = Found {
            level: Level::Safe,
            kind: self.either("input-widened", "output-narrowed"),
            message: self.either(of_input, of_output),
        };
        verdict.found.push((step.into(), found));
    }

    pub fn pair(&self, pair: &Pair<'c>) -> Verdict<'c> {
        let mut verdict = Verdict::default();
        let (Some(narrow), Some(wide)) = (expand(self.narrow, &pair.narrow), expand(self.wide, &pair.wide)) else {
            let message = "the schema is too tangled to compare";
            self.breaking(&mut verdict, "", message.into(), message.into());
            return verdict;
        };
        let [of_narrow, of_wide] =
            [&narrow, &wide].map(|it| IndexSet::<&str>::from_iter(it.descriptions.iter().copied()));
        if of_narrow != of_wide {
            let only = |own: &IndexSet<&str>, other| {
                Value::from(
                    own.difference::<std::hash::RandomState>(other)
                        .map(|it| (*it).to_owned())
                        .reduce(|a, b| a + "\n" + &b),
                )
            };
            let (before, after) = self.either((&of_narrow, &of_wide), (&of_wide, &of_narrow));
            let message = changed("description", &only(before, after), &only(after, before));
            verdict.found.push((String::new(), Found { level: Level::Review, kind: "description-changed", message }));
        }

        for alternative in &narrow.alternatives {
            let candidates: Vec<&Alternative> =
                wide.alternatives.iter().filter(|it| it.json_type == alternative.json_type).collect();
            self.alternative(alternative, &candidates, &mut verdict);
        }
        let has = |json_type: &str| narrow.alternatives.iter().any(|it| it.json_type == json_type);
        for json_type in
            BTreeSet::from_iter(wide.alternatives.iter().map(|it| it.json_type)).into_iter().filter(|it| !has(it))
        {
            self.slack(
                &mut verdict,
                "",
                format!("now also takes {json_type}"),
                format!("is no longer ever {json_type}"),
            );
        }
        verdict
    }

    /// Holds an alternative to the candidate that suits it best. Any choice is sound: a poor one only finds more.
    fn alternative(&self, narrow: &Alternative<'c>, candidates: &[&Alternative<'c>], verdict: &mut Verdict<'c>) {
        if candidates.is_empty() {
            let json_type = narrow.json_type;
            return self.breaking(
                verdict,
                "",
                format!("no longer takes {json_type}"),
                format!("may now be {json_type}"),
            );
        }
        for (tag, members) in self.members(narrow, candidates) {
            let trials = members.into_iter().map(|wide| self.against(narrow, wide, tag.as_deref().unwrap_or_default()));
            let cost = |trial: &Verdict| {
                let breaks = trial.found.iter().filter(|(_, found)| found.level == Level::Breaking).count();
                (breaks, trial.found.len(), trial.below.iter().filter(|(_, pair)| pair.narrow != pair.wide).count())
            };
            match trials.min_by_key(cost) {
                Some(best) => {
                    verdict.found.extend(best.found);
                    verdict.below.extend(best.below);
                }
                None => {
                    let message = "a member of the union is new";
                    self.breaking(verdict, &format!(".{}", tag.unwrap_or_default()), message.into(), message.into());
                }
            }
        }
    }

    /// The candidates for each value of a key that tells the wide side's objects apart, with that key.
    /// Members that shared a branch may since have been given their own, or the other way round.
    fn members<'a>(
        &self,
        narrow: &Alternative<'c>,
        candidates: &[&'a Alternative<'c>],
    ) -> Vec<(Option<String>, Vec<&'a Alternative<'c>>)> {
        let strings = |contract, node: &Node<'c>| match expand(contract, node)?.alternatives.as_mut_slice() {
            [only] if only.json_type == "string" => Some(std::mem::take(only)),
            _ => None,
        };
        let split = |key: &&str| {
            let values = strings(self.narrow, narrow.properties.get(key)?)?.values?;
            let allowed =
                candidates.iter().map(|it| strings(self.wide, it.properties.get(key)?)).collect::<Option<Vec<_>>>()?;
            let takes = |index: &usize, value| {
                allowed[*index]
                    .values
                    .as_ref()
                    .map_or_else(|| !allowed[*index].refused_values.contains(value), |it| it.contains(value))
            };
            let groups: BTreeSet<Vec<usize>> =
                values.iter().map(|value| (0..allowed.len()).filter(|index| takes(index, value)).collect()).collect();
            let tells_apart = groups.iter().all(|group| group.len() <= 1);
            tells_apart.then(|| {
                groups
                    .iter()
                    .map(|group| (Some((*key).to_owned()), group.iter().map(|index| candidates[*index]).collect()))
                    .collect()
            })
        };
        let by_tag = narrow.required.iter().filter(|_| candidates.len() > 1).find_map(split);
        by_tag.unwrap_or_else(|| vec![(None, candidates.to_vec())])
    }

    fn against(&self, narrow: &Alternative<'c>, wide: &Alternative<'c>, tag: &str) -> Verdict<'c> {
        let mut verdict = Verdict::default();
        self.values(narrow, wide, &mut verdict);
        self.bounds(narrow, wide, &mut verdict);
        for (keyword, value) in
            wide.other.iter().filter(|it| !narrow.other.contains(it) || !self.has_same_targets(it.1))
        {
            self.breaking(
                &mut verdict,
                "",
                format!("must now meet `{keyword}`: {value}"),
                format!("no longer promises `{keyword}`: {value}"),
            );
        }
        for (keyword, value) in narrow.other.iter().filter(|keyword| !wide.other.contains(keyword)) {
            self.slack(
                &mut verdict,
                "",
                format!("need no longer meet `{keyword}`: {value}"),
                format!("now promises `{keyword}`: {value}"),
            );
        }
        if !wide.items.is_empty() {
            verdict.below.push(("[]".into(), Pair { narrow: narrow.items.clone(), wide: wide.items.clone() }));
        }
        self.properties(narrow, wide, tag, &mut verdict);
        verdict
    }

    /// A keyword such as `oneOf` may hold references into its scalar's own schema, which equal text does not cover.
    fn has_same_targets(&self, json: &Value) -> bool {
        match (json, json.get("$ref").and_then(Value::as_str)) {
            (_, Some(reference)) => {
                let scalar = reference.split('/').take(3).collect::<Vec<_>>().join("/");
                self.narrow.resolve(&scalar) == self.wide.resolve(&scalar)
            }
            (Value::Array(items), _) => items.iter().all(|item| self.has_same_targets(item)),
            (Value::Object(entries), _) => entries.values().all(|value| self.has_same_targets(value)),
            _ => true,
        }
    }

    fn values(&self, narrow: &Alternative, wide: &Alternative, verdict: &mut Verdict) {
        let list = |values: Vec<&String>| {
            (!values.is_empty()).then(|| values.into_iter().cloned().collect::<Vec<_>>().join(", "))
        };
        let takes = |side: &Alternative, value: &String| {
            side.values.as_ref().map_or_else(|| !side.refused_values.contains(value), |it| it.contains(value))
        };
        let lost = narrow
            .values
            .iter()
            .flatten()
            .chain(&wide.refused_values)
            .filter(|it| takes(narrow, it) && !takes(wide, it));
        if let Some(lost) = list(lost.collect()) {
            self.breaking(verdict, "", format!("no longer takes {lost}"), format!("may now be {lost}"));
        }
        match (&narrow.values, &wide.values) {
            (None, Some(_)) => self.breaking(
                verdict,
                "",
                "now takes only listed values".into(),
                "is no longer held to listed values".into(),
            ),
            (Some(_), None) => self.slack(
                verdict,
                "",
                "is no longer held to listed values".into(),
                "is now held to listed values".into(),
            ),
            (Some(own), Some(all)) => {
                if let Some(spare) = list(all.difference(own).collect()) {
                    self.slack(verdict, "", format!("now also takes {spare}"), format!("is no longer ever {spare}"));
                }
            }
            (None, None) => {}
        }
    }

    fn bounds(&self, narrow: &Alternative, wide: &Alternative, verdict: &mut Verdict) {
        if wide.is_integer && !narrow.is_integer {
            return self.breaking(verdict, "", "now takes only integers".into(), "may now be a fraction".into());
        }
        let range =
            |side: &Alternative| (side.minimum.unwrap_or(f64::NEG_INFINITY), side.maximum.unwrap_or(f64::INFINITY));
        let (inner, outer) = (range(narrow), range(wide));
        let (before, after) = self.either((inner, outer), (outer, inner));
        let message = format!("its range changed from {}..{} to {}..{}", before.0, before.1, after.0, after.1);
        if inner.0 < outer.0 || inner.1 > outer.1 {
            self.breaking(verdict, "", message.clone(), message);
        } else if inner != outer {
            // A looser bound lets an agent ask for more.
            verdict.found.push((
                String::new(),
                Found { level: self.either(Level::Review, Level::Safe), kind: "range-changed", message },
            ));
        }
    }

    fn properties(&self, narrow: &Alternative<'c>, wide: &Alternative<'c>, tag: &str, verdict: &mut Verdict<'c>) {
        if wide.is_closed && !narrow.is_closed {
            self.breaking(verdict, "", "no longer takes other keys".into(), "may now have other keys".into());
        }
        let keys = BTreeSet::from_iter(
            [narrow, wide].into_iter().flat_map(|side| side.properties.keys().chain(&side.required)),
        );
        for key in keys {
            let step = format!(".{key}");
            let (own, other) = (narrow.properties.get(key), wide.properties.get(key));
            let exposed = |message: &str| {
                (step.clone(), Found { level: Level::Review, kind: "field-exposed", message: message.into() })
            };
            match (narrow.required.contains(key), wide.required.contains(key)) {
                (false, true) if own.is_none() => {
                    self.breaking(verdict, &step, "is new and required".into(), "was removed".into());
                    continue;
                }
                (false, true) => self.breaking(verdict, &step, "is now required".into(), "may now be absent".into()),
                (true, false) if other.is_some() => {
                    self.slack(verdict, &step, "is now optional".into(), "is now always present".into())
                }
                _ => {}
            }
            match (own, other) {
                (Some(_), Some(_)) if *key == tag => {}
                (Some(own), Some(other)) => {
                    verdict.below.push((step, Pair { narrow: own.clone(), wide: other.clone() }))
                }
                (Some(_), None) if wide.is_closed => self.breaking(
                    verdict,
                    &step,
                    "was removed".into(),
                    "is new, in an object that took no other keys".into(),
                ),
                (Some(_), None) => verdict.found.push(exposed(self.either("is no longer checked", "is newly exposed"))),
                (None, Some(_)) if narrow.is_closed && self.direction == Direction::Input => {
                    verdict.found.push(exposed("is a new input"))
                }
                (None, Some(_)) => self.breaking(verdict, &step, "is now checked".into(), "was removed".into()),
                (None, None) => {}
            }
        }
    }
}
