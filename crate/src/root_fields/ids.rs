//! Records that have both a node id and a row id, and which of the two the API's arguments take.

use std::cell::OnceCell;

use crate::ast::{Name, OperationType};
use crate::graph::{Graph, Link};
use crate::schema::{Schema, TypeDefinition};

// The names in these lists are in lowercase and without underscores, the likeliest first.
const NODE_IDS: &str = "nodeid id";
const ROW_IDS: &str = "rowid databaseid fulldatabaseid legacyresourceid dbid pk id";

/// As in `input: { post: { authorId } }`.
const INPUT_DEPTH: usize = 2;

/// The node id and the row id. Their types differ, or no argument would show which one it takes.
pub fn pair(graph: &Graph, record: &TypeDefinition) -> Option<[Link; 2]> {
    let links = graph.links(record);
    let find = |names: &str, is_node_id: bool| {
        let fits = |it: &&Link| it.is_leaf() && it.is_plain() && (&*it.target.name == "ID") == is_node_id;
        let fitting: Vec<_> = links.iter().filter(fits).map(|it| (folded(&it.name), it)).collect();
        names.split(' ').find_map(|name| Some(fitting.iter().find(|(own, _)| own == name)?.1.clone()))
    };
    Some([find(NODE_IDS, true)?, find(ROW_IDS, false)?])
}

pub fn folded(name: &str) -> String {
    name.to_ascii_lowercase().replace('_', "")
}

/// An argument or an input field that is named as an id is. The names are folded, and in the singular.
struct Key {
    root_field: String,
    name: String,
    type_name: Name,
}

/// It reads every root field's arguments, but only once a record has two ids.
#[derive(Default)]
pub struct Keys(OnceCell<Vec<Key>>);

impl Keys {
    pub fn advice(&self, graph: &Graph, schema: &Schema, record: &TypeDefinition) -> Option<String> {
        let ids = pair(graph, record)?;
        let keys = self.0.get_or_init(|| all_keys(graph, schema));
        let (owner, names) = (folded(&record.name), ids.each_ref().map(|id| folded(&id.name)));
        let count = |test: &dyn Fn(&Key, &str) -> bool| {
            [0, 1]
                .map(|at| keys.iter().filter(|it| it.type_name == ids[at].target.name && test(it, &names[at])).count())
        };
        let by_own_name = count(&|key, name| key.name == name && key.root_field.contains(&owner));
        let references = count(&|key, name| key.name.strip_prefix(&owner).is_some_and(|it| it == "id" || it == name));
        let of_any_record = count(&|key, _| !names.contains(&key.name));
        let clear = |counts: [usize; 2]| [0, 1].into_iter().find(|&at| counts[at] > 2 * counts[1 - at]);

        let field = |at: usize| format!("`{}.{}`", record.name, ids[at].name);
        let only_named = |at: usize| format!("{} only as `{}`", field(at), ids[at].name);
        match (clear(references).or(clear(of_any_record)), by_own_name) {
            (Some(at), _) if by_own_name[1 - at] > 0 => {
                Some(format!("Other tools take {}, and {}.", field(at), only_named(1 - at)))
            }
            (None, [node, row]) if node.min(row) > 0 => {
                Some(format!("Other tools take {}, and {}.", only_named(0), only_named(1)))
            }
            (taken, _) => {
                let at = taken.or(clear(by_own_name))?;
                Some(format!("Other tools take {}, not its `{}`.", field(at), ids[1 - at].name))
            }
        }
    }
}

fn all_keys(graph: &Graph, schema: &Schema) -> Vec<Key> {
    let mut keys = Vec::new();
    for root in [OperationType::Query, OperationType::Mutation].into_iter().filter_map(|it| schema.root_type(it)) {
        for link in graph.links(&root).iter().filter(|it| it.definition.docs.deprecation.is_none()) {
            graph.visit_inputs(&link.definition.arguments, INPUT_DEPTH, &mut |input| {
                let name = input.name.strip_suffix('s').unwrap_or(&input.name);
                if ["Id", "ID", "_id"].iter().any(|it| name.ends_with(it)) || matches!(name, "id" | "pk") {
                    let (root_field, type_name) = (folded(&link.name), input.type_ref.name.clone());
                    keys.push(Key { root_field, name: folded(name), type_name });
                }
            });
        }
    }
    keys.retain(|key| key.name != "clientmutationid");
    keys
}
