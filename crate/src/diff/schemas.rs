//! Whether every value of one schema is a value of another: old inputs of new ones, and new outputs of old ones.
//!
//! Each pair of nodes is judged once, one level deep, and names the pairs below it. A tool's changes are those of the
//! pairs that it reaches, so recursive and shared types need no second look.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::Contract;
use super::comparison::{Found, Pair};
use super::judge::Judge;
use crate::settings::Direction;

pub struct Comparer<'c> {
    inputs: Judge<'c>,
    outputs: Judge<'c>,
}

impl<'c> Comparer<'c> {
    pub fn new(old: &'c Contract, new: &'c Contract) -> Self {
        Self { inputs: Judge::new(Direction::Input, old, new), outputs: Judge::new(Direction::Output, new, old) }
    }

    /// Each change with the shortest path to it.
    pub fn compare(&self, direction: Direction, old: &'c Value, new: &'c Value) -> Vec<(String, Found)> {
        let (root, judge, pair) = match direction {
            Direction::Input => ("input", &self.inputs, Pair { narrow: vec![old], wide: vec![new] }),
            Direction::Output => ("output", &self.outputs, Pair { narrow: vec![new], wide: vec![old] }),
        };
        let first = judge.comparison(&pair);
        let mut seen = FxHashSet::from_iter([Rc::as_ptr(&first)]);
        let mut told = FxHashMap::default();
        let mut pending = VecDeque::from([(root.to_owned(), first)]);
        let mut changes = Vec::new();
        while let Some((path, comparison)) = pending.pop_front() {
            for (step, found) in &comparison.found {
                // A filter type may be reached by hundreds of paths. In a result, each path is other data.
                let source = found.source.filter(|_| direction == Direction::Input);
                let next = changes.len();
                let index =
                    source.map_or(next, |it| *told.entry((it, step.clone(), found.message.clone())).or_insert(next));
                if index == next {
                    changes.push((format!("{path}{step}"), found.clone()));
                } else {
                    changes[index].1.message = format!("{}, here and at other paths", found.message);
                }
            }
            for (step, pair) in &comparison.below {
                let below = judge.comparison(pair);
                if seen.insert(Rc::as_ptr(&below)) {
                    pending.push_back((format!("{path}{step}"), below));
                }
            }
        }
        changes
    }
}
