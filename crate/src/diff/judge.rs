//! Judges one pair of schemas, one level deep.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::alternatives::{Alternative, Node, WHOLE_SCHEMA, expand};
use super::equality::are_equal;
use super::members::{Members, pair_up};
use super::tools::changed;
use super::{Contract, Level};
use crate::ir::Direction;

/// How many levels down it looks to choose between branches. Fields nest less deeply.
const MAX_LOOKAHEAD: usize = 300;

#[derive(Clone)]
pub struct Found {
    pub level: Level,
    pub kind: &'static str,
    pub message: String,
    /// The places in the two contracts that it is about, if many paths may lead to them.
    pub source: Option<[*const Value; 2]>,
}

impl Found {
    fn new(level: Level, kind: &'static str, message: String) -> Self {
        Self { level, kind, message, source: None }
    }
}

/// The narrow side must fit in the wide one.
#[derive(Clone)]
pub struct Pair<'c> {
    pub narrow: Node<'c>,
    pub wide: Node<'c>,
}

type PairKey = [Vec<*const Value>; 2];

impl Pair<'_> {
    fn key(&self) -> PairKey {
        [&self.narrow, &self.wide].map(|node| node.iter().copied().map(std::ptr::from_ref).collect())
    }
}

/// The number of breaking changes, then of all changes.
type Cost = (usize, usize);

#[derive(Default)]
pub struct Verdict<'c> {
    /// Each with the step from this node that it is about, such as `.name`.
    pub found: Vec<(String, Found)>,
    pub below: Vec<(String, Pair<'c>)>,
}

impl Verdict<'_> {
    fn absorb(&mut self, other: Self) {
        self.found.extend(other.found);
        self.below.extend(other.below);
    }
}

pub struct Judge<'c> {
    direction: Direction,
    narrow: &'c Contract,
    wide: &'c Contract,
    verdicts: RefCell<FxHashMap<PairKey, Rc<Verdict<'c>>>>,
    costs: RefCell<FxHashMap<PairKey, Cost>>,
    lookahead: Cell<usize>,
}

impl<'c> Judge<'c> {
    pub fn new(direction: Direction, narrow: &'c Contract, wide: &'c Contract) -> Self {
        Self {
            direction,
            narrow,
            wide,
            verdicts: RefCell::default(),
            costs: RefCell::default(),
            lookahead: Cell::new(0),
        }
    }

    pub fn verdict(&self, pair: &Pair<'c>) -> Rc<Verdict<'c>> {
        let key = pair.key();
        let known = self.verdicts.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let verdict = Rc::new(self.pair(pair));
            self.verdicts.borrow_mut().entry(key).or_insert(verdict).clone()
        })
    }

    fn either<T>(&self, input: T, output: T) -> T {
        if self.direction == Direction::Input { input } else { output }
    }

    fn breaking(&self, verdict: &mut Verdict, step: &str, of_input: String, of_output: String) {
        let kind = self.either("input-narrowed", "output-widened");
        let found = Found::new(Level::Breaking, kind, self.either(of_input, of_output));
        verdict.found.push((step.into(), found));
    }

    /// The wide side takes more than it needs to: the model may send more, or a result promises more.
    fn slack(&self, verdict: &mut Verdict, step: &str, of_input: String, of_output: String) {
        let kind = self.either("input-widened", "output-narrowed");
        let found = Found::new(Level::Safe, kind, self.either(of_input, of_output));
        verdict.found.push((step.into(), found));
    }

    fn pair(&self, pair: &Pair<'c>) -> Verdict<'c> {
        let mut verdict = Verdict::default();
        let (Some(narrow), Some(wide)) = (expand(self.narrow, &pair.narrow), expand(self.wide, &pair.wide)) else {
            let message = "the schema is too tangled to compare";
            if pair.narrow != pair.wide || self.narrow.definitions != self.wide.definitions {
                self.breaking(&mut verdict, "", message.into(), message.into());
            }
            return verdict;
        };
        let (before, after) = self.either((&narrow, &wide), (&wide, &narrow));
        verdict
            .found
            .extend(description_change(&before.descriptions, &after.descriptions).map(|it| (String::new(), it)));

        for json_type in
            BTreeSet::from_iter(narrow.alternatives.iter().chain(&wide.alternatives).map(|it| it.json_type))
        {
            let [own, other] = [&narrow, &wide]
                .map(|side| side.alternatives.iter().filter(|it| it.json_type == json_type).collect::<Vec<_>>());
            if other.is_empty() {
                self.lost(&mut verdict, "", &[json_type]);
            } else if own.is_empty() {
                self.spare(&mut verdict, "", &[json_type]);
            } else if let Some(Members { tag, pairs, only_narrow, only_wide }) =
                pair_up((self.narrow, &own), (self.wide, &other))
            {
                self.lost(&mut verdict, &format!(".{tag}"), &only_narrow);
                self.spare(&mut verdict, &format!(".{tag}"), &only_wide);
                pairs
                    .into_iter()
                    .for_each(|(left, right)| verdict.absorb(self.against(own[left], other[right], Some(tag))));
            } else {
                own.iter().for_each(|alternative| verdict.absorb(self.against_best(alternative, &other)));
            }
        }
        verdict
    }

    /// Values or types that only the narrow side takes.
    fn lost(&self, verdict: &mut Verdict, step: &str, values: &[impl AsRef<str>]) {
        if let Some(values) = list(values) {
            self.breaking(verdict, step, format!("no longer takes {values}"), format!("may now be {values}"));
        }
    }

    /// Values or types that only the wide side takes.
    fn spare(&self, verdict: &mut Verdict, step: &str, values: &[impl AsRef<str>]) {
        if let Some(values) = list(values) {
            self.slack(verdict, step, format!("now also takes {values}"), format!("can no longer be {values}"));
        }
    }

    /// Holds an alternative to the candidate that suits it best. Any choice is sound: a poor one only finds more.
    fn against_best(&self, narrow: &Alternative<'c>, candidates: &[&Alternative<'c>]) -> Verdict<'c> {
        let trials = candidates.iter().map(|wide| self.against(narrow, wide, None));
        let cost = |trial: &Verdict<'c>| (candidates.len() > 1).then(|| self.cost(trial));
        trials.min_by_key(cost).unwrap_or_default()
    }

    fn cost(&self, verdict: &Verdict<'c>) -> Cost {
        let breaks = verdict.found.iter().filter(|(_, found)| found.level == Level::Breaking).count();
        let below = verdict.below.iter().map(|(_, pair)| self.cost_below(pair));
        below.fold((breaks, verdict.found.len()), |sum, it| (sum.0.saturating_add(it.0), sum.1.saturating_add(it.1)))
    }

    fn cost_below(&self, pair: &Pair<'c>) -> Cost {
        let (key, depth) = (pair.key(), self.lookahead.get());
        let known = self.costs.borrow().get(&key).copied();
        if known.is_some() || depth == MAX_LOOKAHEAD {
            return known.unwrap_or_default();
        }
        // A pair that leads back to itself costs nothing the second time.
        self.costs.borrow_mut().insert(key.clone(), Cost::default());
        self.lookahead.set(depth + 1);
        let cost = self.cost(&self.verdict(pair));
        self.lookahead.set(depth);
        self.costs.borrow_mut().insert(key, cost);
        cost
    }

    fn against(&self, narrow: &Alternative<'c>, wide: &Alternative<'c>, tag: Option<&str>) -> Verdict<'c> {
        let mut verdict = Verdict::default();
        self.values(narrow, wide, &mut verdict);
        self.properties(narrow, wide, tag, &mut verdict);
        if let (Some(own), Some(other)) = (narrow.listed_at, wide.listed_at) {
            verdict.found.iter_mut().for_each(|(_, found)| found.source = Some([own, other].map(std::ptr::from_ref)));
        }
        self.bounds(narrow, wide, &mut verdict);
        self.other_keywords(narrow, wide, &mut verdict);
        if !wide.items.is_empty() {
            verdict.below.push(("[]".into(), Pair { narrow: narrow.items.clone(), wide: wide.items.clone() }));
        }
        verdict
    }

    fn other_keywords(&self, narrow: &Alternative<'c>, wide: &Alternative<'c>, verdict: &mut Verdict) {
        let is_same = |own: &(&str, &'c Value), other: &(&str, &'c Value)| {
            own.0 == other.0 && are_equal([self.narrow, self.wide], [own.1, other.1], own.0 == WHOLE_SCHEMA)
        };
        for (keyword, value) in wide.other.iter().filter(|other| !narrow.other.iter().any(|own| is_same(own, other))) {
            let rule = format!("{keyword} {value}");
            self.breaking(verdict, "", format!("must now meet {rule}"), format!("no longer promises {rule}"));
        }
        // One that changed was told of above.
        for (keyword, value) in narrow.other.iter().filter(|own| !wide.other.iter().any(|other| own.0 == other.0)) {
            let rule = format!("{keyword} {value}");
            self.slack(verdict, "", format!("need no longer meet {rule}"), format!("now promises {rule}"));
        }
    }

    fn values(&self, narrow: &Alternative, wide: &Alternative, verdict: &mut Verdict) {
        let named = BTreeSet::from_iter(
            [narrow, wide].into_iter().flat_map(|side| side.values.iter().flatten().chain(&side.refused_values)),
        );
        let only = |own: &Alternative, other: &Alternative| {
            named.iter().filter(|it| own.takes(it) && !other.takes(it)).collect::<Vec<_>>()
        };
        self.lost(verdict, "", &only(narrow, wide));
        self.spare(verdict, "", &only(wide, narrow));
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
            _ => {}
        }
    }

    fn bounds(&self, narrow: &Alternative, wide: &Alternative, verdict: &mut Verdict) {
        if wide.is_integer && !narrow.is_integer {
            return self.breaking(verdict, "", "now takes only integers".into(), "may now be a fraction".into());
        }
        if narrow.is_integer && !wide.is_integer {
            self.slack(verdict, "", "now also takes fractions".into(), "can no longer be a fraction".into());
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
            verdict
                .found
                .push((String::new(), Found::new(self.either(Level::Review, Level::Safe), "range-changed", message)));
        }
    }

    fn properties(
        &self,
        narrow: &Alternative<'c>,
        wide: &Alternative<'c>,
        tag: Option<&str>,
        verdict: &mut Verdict<'c>,
    ) {
        if wide.is_closed() && !narrow.is_closed() {
            self.breaking(verdict, "", "no longer takes other keys".into(), "may now have other keys".into());
        }
        let keys = BTreeSet::from_iter(
            [narrow, wide].into_iter().flat_map(|side| side.properties.keys().chain(&side.required)),
        );
        for key in keys {
            let step = format!(".{key}");
            let (own, other) = (narrow.properties.get(key), wide.properties.get(key));
            let exposed = |message: &str| (step.clone(), Found::new(Level::Review, "field-exposed", message.into()));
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
                (Some(_), Some(_)) if Some(*key) == tag => {}
                (Some(own), Some(other)) => {
                    verdict.below.push((step, Pair { narrow: own.clone(), wide: other.clone() }))
                }
                (Some(_), None) if wide.is_closed() => self.breaking(
                    verdict,
                    &step,
                    "was removed".into(),
                    "is new, in an object that took no other keys".into(),
                ),
                (Some(_), None) => verdict.found.push(exposed(self.either("is no longer checked", "is newly exposed"))),
                (None, Some(_)) if narrow.is_closed() && self.direction == Direction::Input => {
                    verdict.found.push(exposed("is a new input"))
                }
                (None, Some(_)) => self.breaking(verdict, &step, "is now checked".into(), "was removed".into()),
                (None, None) => {}
            }
        }
    }
}

fn list(values: &[impl AsRef<str>]) -> Option<String> {
    (!values.is_empty()).then(|| values.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", "))
}

/// A node has its field's description and its type's. An enum's has a line for each value, so only changed lines show.
fn description_change(before: &[&Value], after: &[&Value]) -> Option<Found> {
    let [old, new] = [before, after].map(|all| all.iter().filter_map(|it| it.as_str()).collect::<IndexSet<_>>());
    if old == new {
        return None;
    }
    let lines = [&old, &new].map(|texts| texts.iter().flat_map(|text| text.lines()).collect::<IndexSet<_>>());
    // If the same lines changed places, all of them show.
    let [old, new] = if lines[0] == lines[1] { [old, new] } else { lines };
    let only = |own: &IndexSet<&str>, other: &IndexSet<&str>| {
        Value::from(own.difference(other).map(|it| (*it).to_owned()).reduce(|text, line| text + "\n" + &line))
    };
    let what = if old.is_disjoint(&new) { "the description" } else { "part of the description" };
    let message = changed(what, &only(&old, &new), &only(&new, &old));
    let place = |own: &[&Value], other: &[&Value]| {
        own.iter().find(|it| !other.contains(it)).map_or(std::ptr::null(), |it| std::ptr::from_ref(*it))
    };
    let source = Some([place(before, after), place(after, before)]);
    Some(Found { source, ..Found::new(Level::Review, "description-changed", message) })
}
