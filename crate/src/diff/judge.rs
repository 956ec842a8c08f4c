//! Judges one pair of schemas, one level deep: it chooses which alternative is held to which.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::alternatives::{Alternative, expand};
use super::comparison::{Comparison, Pair};
use super::members::{Members, pair_up};
use super::texts::description_change;
use super::{Contract, Level, keywords};
use crate::settings::Direction;

/// How many levels down it looks to choose between branches. Fields nest less deeply.
const MAX_LOOKAHEAD: usize = 300;

type PairKey = [Vec<*const Value>; 2];

impl Pair<'_> {
    fn key(&self) -> PairKey {
        [&self.narrow, &self.wide].map(|node| node.iter().copied().map(std::ptr::from_ref).collect())
    }
}

/// The number of breaking changes, then of all changes.
type Cost = (usize, usize);

pub struct Judge<'c> {
    direction: Direction,
    narrow: &'c Contract,
    wide: &'c Contract,
    comparisons: RefCell<FxHashMap<PairKey, Rc<Comparison<'c>>>>,
    costs: RefCell<FxHashMap<PairKey, Cost>>,
    lookahead: Cell<usize>,
}

impl<'c> Judge<'c> {
    pub fn new(direction: Direction, narrow: &'c Contract, wide: &'c Contract) -> Self {
        Self {
            direction,
            narrow,
            wide,
            comparisons: RefCell::default(),
            costs: RefCell::default(),
            lookahead: Cell::new(0),
        }
    }

    pub fn comparison(&self, pair: &Pair<'c>) -> Rc<Comparison<'c>> {
        let key = pair.key();
        let known = self.comparisons.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let comparison = Rc::new(self.pair(pair));
            self.comparisons.borrow_mut().entry(key).or_insert(comparison).clone()
        })
    }

    fn pair(&self, pair: &Pair<'c>) -> Comparison<'c> {
        let mut comparison = Comparison::new(self.direction);
        let (Some(narrow), Some(wide)) = (expand(self.narrow, &pair.narrow), expand(self.wide, &pair.wide)) else {
            let message = "the schema is too tangled to compare";
            if pair.narrow != pair.wide || self.narrow.definitions != self.wide.definitions {
                comparison.breaking("", message, message);
            }
            return comparison;
        };
        let (before, after) = comparison.either((&narrow, &wide), (&wide, &narrow));
        comparison
            .found
            .extend(description_change(&before.descriptions, &after.descriptions).map(|it| (String::new(), it)));

        for json_type in
            BTreeSet::from_iter(narrow.alternatives.iter().chain(&wide.alternatives).map(|it| it.json_type))
        {
            let [own, other] = [&narrow, &wide]
                .map(|side| side.alternatives.iter().filter(|it| it.json_type == json_type).collect::<Vec<_>>());
            if other.is_empty() {
                comparison.lost("", &[json_type]);
            } else if own.is_empty() {
                comparison.spare("", &[json_type]);
            } else if let Some(Members { tag, pairs, only_narrow, only_wide }) =
                pair_up((self.narrow, &own), (self.wide, &other))
            {
                comparison.lost(&format!(".{tag}"), &only_narrow);
                comparison.spare(&format!(".{tag}"), &only_wide);
                pairs
                    .into_iter()
                    .for_each(|(left, right)| comparison.absorb(self.against(own[left], other[right], Some(tag))));
            } else {
                own.iter().filter_map(|it| self.against_best(it, &other)).for_each(|it| comparison.absorb(it));
            }
        }
        comparison
    }

    /// Holds an alternative to the candidate that suits it best. Any choice is sound: a poor one only finds more.
    fn against_best(&self, narrow: &Alternative<'c>, candidates: &[&Alternative<'c>]) -> Option<Comparison<'c>> {
        let trials = candidates.iter().map(|wide| self.against(narrow, wide, None));
        let cost = |trial: &Comparison<'c>| (candidates.len() > 1).then(|| self.cost(trial));
        trials.min_by_key(cost)
    }

    fn cost(&self, comparison: &Comparison<'c>) -> Cost {
        let breaks = comparison.found.iter().filter(|(_, found)| found.level == Level::Breaking).count();
        let below = comparison.below.iter().map(|(_, pair)| self.cost_below(pair));
        below.fold((breaks, comparison.found.len()), |sum, it| (sum.0.saturating_add(it.0), sum.1.saturating_add(it.1)))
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
        let cost = self.cost(&self.comparison(pair));
        self.lookahead.set(depth);
        self.costs.borrow_mut().insert(key, cost);
        cost
    }

    fn against(&self, narrow: &Alternative<'c>, wide: &Alternative<'c>, tag: Option<&str>) -> Comparison<'c> {
        keywords::compare(self.direction, [self.narrow, self.wide], [narrow, wide], tag)
    }
}
