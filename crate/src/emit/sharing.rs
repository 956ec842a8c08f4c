//! Finds the unnamed shapes that one operation or fragment would otherwise write more than once.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::{OutputField, OutputType, Program, Record, Shape, ShapeId};

/// Each shared shape, inner ones first, with a label that is unique within its owner.
pub type Shared = IndexMap<ShapeId, String, FxBuildHasher>;

/// For an emitter that writes each field of a shape once.
pub fn of_shape<'p>(program: &'p Program, id: ShapeId) -> Shared {
    let written = |shape: &'p Shape| shape.records().flat_map(|record| &record.fields).collect();
    find(program, written(program.shape(id)), &written)
}

/// `written` gives the fields that an emitter writes for a shape, as often as it writes them.
pub fn find<'p>(
    program: &'p Program,
    root: Vec<&'p OutputField>,
    written: &dyn Fn(&'p Shape) -> Vec<&'p OutputField>,
) -> Shared {
    let mut uses = Uses::default();
    count(program, root, written, &mut uses);
    let mut labelled = FxHashMap::<&str, usize>::default();
    let repeated = uses.into_iter().filter(|(id, (_, count))| *count > 1 && !is_small(program.shape(*id)));
    let label = |(id, (key, _)): (ShapeId, (&'p str, usize))| {
        let number = labelled.entry(key).and_modify(|it| *it += 1).or_insert(1);
        (id, if *number == 1 { key.to_owned() } else { format!("{key}.{number}") })
    };
    repeated.map(label).collect()
}

type Uses<'p> = IndexMap<ShapeId, (&'p str, usize), FxBuildHasher>;

fn count<'p>(
    program: &'p Program,
    fields: Vec<&'p OutputField>,
    written: &dyn Fn(&'p Shape) -> Vec<&'p OutputField>,
    uses: &mut Uses<'p>,
) {
    // The first key that has a shape labels it, and a model reads labels.
    let with_privacy = |is_private| fields.iter().copied().filter(move |field| field.marks.is_private == is_private);
    for field in with_privacy(false).chain(with_privacy(true)) {
        if let OutputType::Shape(id) = field.item {
            if !uses.contains_key(&id) {
                count(program, written(program.shape(id)), written, uses);
            }
            uses.entry(id).or_insert((&field.key, 0)).1 += 1;
        }
    }
}

/// Such a shape reads better in place than by name.
fn is_small(shape: &Shape) -> bool {
    shape.branches.is_empty() && shape.common.fragments.len() <= 2 && shape.common.is_brief()
}

impl Record {
    /// Whether it is a few plain fields.
    fn is_brief(&self) -> bool {
        let is_plain = |field: &OutputField| match &field.item {
            OutputType::Leaf(_) => field.docs.deprecation.is_none(),
            OutputType::Typename(typename) => typename.names.len() <= 1,
            OutputType::Shape(_) => false,
        };
        self.fields.len() <= 3 && self.fields.iter().all(is_plain)
    }
}
