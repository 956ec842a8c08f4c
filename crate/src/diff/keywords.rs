//! Holds one alternative to another of the same JSON type, keyword by keyword.

use std::collections::BTreeSet;

use serde_json::Value;

use super::alternatives::{Alternative, WHOLE_SCHEMA};
use super::comparison::{Comparison, Pair};
use super::equality::are_equal;
use super::{Contract, Level};
use crate::settings::Direction;

/// `contracts` are those of `narrow` and `wide`. `tag` is a key whose values are already compared.
pub fn compare<'c>(
    direction: Direction,
    contracts: [&'c Contract; 2],
    [narrow, wide]: [&Alternative<'c>; 2],
    tag: Option<&str>,
) -> Comparison<'c> {
    let mut comparison = Comparison::new(direction);
    values(narrow, wide, &mut comparison);
    properties(narrow, wide, tag, &mut comparison);
    if let (Some(own), Some(other)) = (narrow.listed_at, wide.listed_at) {
        comparison.found.iter_mut().for_each(|(_, found)| found.source = Some([own, other].map(std::ptr::from_ref)));
    }
    bounds(narrow, wide, &mut comparison);
    other_keywords(contracts, narrow, wide, &mut comparison);
    if !(narrow.items.is_empty() && wide.items.is_empty()) {
        comparison.below.push(("[]".into(), Pair { narrow: narrow.items.clone(), wide: wide.items.clone() }));
    }
    comparison
}

fn values(narrow: &Alternative, wide: &Alternative, comparison: &mut Comparison) {
    let named = BTreeSet::from_iter(narrow.named_values().chain(wide.named_values()));
    let only = |own: &Alternative, other: &Alternative| {
        named.iter().filter(|it| own.takes(it) && !other.takes(it)).collect::<Vec<_>>()
    };
    comparison.lost("", &only(narrow, wide));
    comparison.spare("", &only(wide, narrow));
    match (&narrow.values, &wide.values) {
        (None, Some(_)) => {
            comparison.breaking("", "now takes only listed values", "is no longer held to listed values")
        }
        (Some(_), None) => comparison.slack("", "is no longer held to listed values", "is now held to listed values"),
        _ => {}
    }
}

fn properties<'c>(
    narrow: &Alternative<'c>,
    wide: &Alternative<'c>,
    tag: Option<&str>,
    comparison: &mut Comparison<'c>,
) {
    match (narrow.is_closed(), wide.is_closed()) {
        (false, true) => comparison.breaking("", "no longer takes other keys", "may now have other keys"),
        (true, false) => comparison.slack("", "now also takes other keys", "can no longer have other keys"),
        _ => {}
    }
    let is_input = comparison.either(true, false);
    let keys =
        BTreeSet::from_iter([narrow, wide].into_iter().flat_map(|side| side.properties.keys().chain(&side.required)));
    for key in keys {
        let step = format!(".{key}");
        let (own, other) = (narrow.properties.get(key), wide.properties.get(key));
        match (narrow.required.contains(key), wide.required.contains(key)) {
            (false, true) if own.is_none() => {
                comparison.breaking(&step, "is new and required", "was removed");
                continue;
            }
            (false, true) => comparison.breaking(&step, "is now required", "may now be absent"),
            (true, false) if other.is_some() => comparison.slack(&step, "is now optional", "is now always present"),
            _ => {}
        }
        let mut expose = |message| comparison.note(&step, Level::Review, "field-exposed", message);
        match (own, other) {
            (Some(_), Some(_)) if Some(*key) == tag => {}
            (Some(own), Some(other)) => {
                comparison.below.push((step, Pair { narrow: own.clone(), wide: other.clone() }))
            }
            (Some(_), None) if wide.is_closed() => {
                comparison.breaking(&step, "was removed", "is new, in an object that took no other keys");
            }
            (Some(_), None) => expose(if is_input { "is no longer checked" } else { "is newly exposed" }),
            (None, Some(_)) if narrow.is_closed() && is_input => expose("is a new input"),
            (None, Some(_)) => comparison.breaking(&step, "is now checked", "was removed"),
            (None, None) => {}
        }
    }
}

fn bounds(narrow: &Alternative, wide: &Alternative, comparison: &mut Comparison) {
    if wide.is_integer && !narrow.is_integer {
        return comparison.breaking("", "now takes only integers", "may now be a fraction");
    }
    if narrow.is_integer && !wide.is_integer {
        comparison.slack("", "now also takes fractions", "can no longer be a fraction");
    }
    let range = |side: &Alternative| (side.minimum.unwrap_or(f64::NEG_INFINITY), side.maximum.unwrap_or(f64::INFINITY));
    ranges("range", range(narrow), range(wide), comparison);
    let size = |side: &Alternative| (side.min_size.unwrap_or(0.0), side.max_size.unwrap_or(f64::INFINITY));
    ranges("length", size(narrow), size(wide), comparison);
}

fn ranges(what: &str, inner: (f64, f64), outer: (f64, f64), comparison: &mut Comparison) {
    let (before, after) = comparison.either((inner, outer), (outer, inner));
    let message = format!("its {what} changed from {}..{} to {}..{}", before.0, before.1, after.0, after.1);
    if inner.0 < outer.0 || inner.1 > outer.1 {
        comparison.breaking("", &message, &message);
    } else if inner != outer {
        // A looser bound lets an agent ask for more.
        comparison.note("", comparison.either(Level::Review, Level::Safe), "range-changed", &message);
    }
}

fn other_keywords<'c>(
    contracts: [&'c Contract; 2],
    narrow: &Alternative<'c>,
    wide: &Alternative<'c>,
    comparison: &mut Comparison,
) {
    let is_same = |own: &(&str, &'c Value), other: &(&str, &'c Value)| {
        own.0 == other.0 && are_equal(contracts, [own.1, other.1], own.0 == WHOLE_SCHEMA)
    };
    for (keyword, value) in wide.other.iter().filter(|other| !narrow.other.iter().any(|own| is_same(own, other))) {
        let rule = format!("{keyword} {value}");
        comparison.breaking("", &format!("must now meet {rule}"), &format!("no longer promises {rule}"));
    }
    // One that changed was told of above.
    for (keyword, value) in narrow.other.iter().filter(|own| !wide.other.iter().any(|other| own.0 == other.0)) {
        let rule = format!("{keyword} {value}");
        comparison.slack("", &format!("need no longer meet {rule}"), &format!("now promises {rule}"));
    }
}
