//! Equality of the parts of a schema that are not understood. It follows references, so names play no part in it.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value};

use super::Contract;
use super::alternatives::ANNOTATIONS;

/// `is_schema` says that both are whole schemas, whose annotations are then left out.
pub fn are_equal<'c>(contracts: [&'c Contract; 2], values: [&'c Value; 2], is_schema: bool) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = vec![(values, is_schema)];
    while let Some((values, is_schema)) = pending.pop() {
        if !seen.insert((values.map(std::ptr::from_ref), is_schema)) {
            continue;
        }
        match values {
            [Value::Array(left), Value::Array(right)] if left.len() == right.len() => {
                pending.extend(left.iter().zip(right).map(|(left, right)| ([left, right], false)));
            }
            [Value::Object(left), Value::Object(right)] => {
                let counts = |key: &&String| !(is_schema && ANNOTATIONS.contains(&key.as_str()));
                for key in left.keys().chain(right.keys()).filter(counts) {
                    let (Some(own), Some(other)) = (left.get(key), right.get(key)) else { return false };
                    pending.push(match (key.as_str(), target(contracts[0], left), target(contracts[1], right)) {
                        ("$ref", Some(own), Some(other)) => ([own, other], true),
                        _ => ([own, other], false),
                    });
                }
            }
            [left, right] if left == right => {}
            _ => return false,
        }
    }
    true
}

fn target<'c>(contract: &'c Contract, schema: &Map<String, Value>) -> Option<&'c Value> {
    contract.resolve(schema.get("$ref")?.as_str()?)
}
