//! Whether every value of one schema is a value of another: old inputs of new ones, and new outputs of old ones.
//!
//! Each pair of nodes is judged once, one level deep, and names the pairs below it. A tool's changes are those of the
//! pairs that it reaches, so recursive and shared types need no second look.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::Contract;
use super::alternatives::Node;
use super::judge::{Found, Judge, Pair, Verdict};
use crate::ir::Direction;

type PairKey = (Direction, Vec<*const Value>, Vec<*const Value>);

pub struct Comparer<'c> {
    old: &'c Contract,
    new: &'c Contract,
    verdicts: FxHashMap<PairKey, Rc<Verdict<'c>>>,
}

impl<'c> Comparer<'c> {
    pub fn new(old: &'c Contract, new: &'c Contract) -> Self {
        Self { old, new, verdicts: FxHashMap::default() }
    }

    /// Each change with the shortest path to it.
    pub fn compare(&mut self, direction: Direction, old: &'c Value, new: &'c Value) -> Vec<(String, Found)> {
        let (root, judge, pair) = match direction {
            Direction::Input => (
                "input",
                Judge { direction, narrow: self.old, wide: self.new },
                Pair { narrow: vec![old], wide: vec![new] },
            ),
            Direction::Output => (
                "output",
                Judge { direction, narrow: self.new, wide: self.old },
                Pair { narrow: vec![new], wide: vec![old] },
            ),
        };
        let mut seen = FxHashSet::default();
        let mut pending = VecDeque::from([(root.to_owned(), pair)]);
        let mut changes = Vec::new();
        while let Some((path, pair)) = pending.pop_front() {
            let addresses = |node: &Node| node.iter().map(|it| std::ptr::from_ref(*it)).collect();
            let key = (direction, addresses(&pair.narrow), addresses(&pair.wide));
            let verdict = self.verdicts.entry(key).or_insert_with(|| Rc::new(judge.pair(&pair))).clone();
            if seen.insert(Rc::as_ptr(&verdict)) {
                changes.extend(verdict.found.iter().map(|(step, found)| (format!("{path}{step}"), found.clone())));
                pending.extend(verdict.below.iter().map(|(step, pair)| (format!("{path}{step}"), pair.clone())));
            }
        }
        changes
    }
}
