//! Weighs the signs of one payload against each other.

use super::roles::{Answer, Role};
use super::signs::{self, Signs};
use super::words::Words;
use crate::graph::{Graph, Link};
use crate::ir::{Meaning, Sign};
use crate::schema::{TypeDefinition, TypeKind};

/// The fields of a payload, or of an object in one, that tell how the write went.
pub fn signs_of(
    graph: &Graph,
    payload: &TypeDefinition,
    role: Role,
    answer: &Answer,
    is_selected: impl Fn(&Link) -> bool,
) -> Vec<(Link, Signs)> {
    let links = graph.links(payload);
    let own = own_signs(graph, &links, answer);
    let has_named_errors = own.iter().any(|(link, _)| Words::of(&link.name).names_usual_errors());
    // One object in a payload that has its own sign may be about a side effect, such as an email.
    let is_aside = answer.is_inner && !answer.is_in_list && answer.has_own_sign;

    let signs_of = |link: &Link| {
        let name = Words::of(&link.name);
        let (mut signs, is_sure) = match own.iter().find(|(it, _)| it.name == link.name) {
            Some((_, sign)) => {
                // Beside `errors`, what only has the type of an error may be advice.
                let is_named = link.is_leaf() || name.mentions_errors() || name.names_failed(&answer.write.name);
                (vec![(Meaning::Refused, sign.clone())], is_named || !has_named_errors)
            }
            None if link.target.kind == TypeKind::Enum && name.names_status() => {
                of_status(graph, &links, link, role, answer, !own.is_empty() || is_aside)
            }
            None => {
                (signs::of_selected(link, &answer.write).into_iter().filter(|_| is_selected(link)).collect(), false)
            }
        };
        if !is_sure || is_aside {
            signs.iter_mut().for_each(|(meaning, _)| *meaning = Meaning::Unconfirmed);
        }
        (!signs.is_empty()).then(|| (link.clone(), signs))
    };
    links.iter().filter(|link| !signs::is_warning(link)).filter_map(signs_of).collect()
}

/// Errors, flags and lists of what failed.
fn own_signs<'l>(graph: &Graph, links: &'l [Link], answer: &Answer) -> Vec<(&'l Link, Sign)> {
    let mut own: Vec<_> =
        links.iter().filter_map(|link| Some((link, signs::of_field(graph, link, &answer.write)?))).collect();
    // Deprecated lists of errors repeat the current one, if there is one.
    let is_current = |link: &Link| link.definition.docs.deprecation.is_none();
    if own.iter().any(|(link, sign)| *sign == Sign::NotEmpty && is_current(link)) {
        own.retain(|(link, _)| is_current(link));
    }
    // Beside a flag that always comes, an `errorCode` only explains it, and may well be "OK".
    if own.iter().any(|(link, _)| link.is_flag() && !link.is_nullable()) {
        let is_detail =
            |link: &Link| link.target.kind == TypeKind::Scalar && Words::of(&link.name).names_error_detail();
        own.retain(|(link, _)| link.lists() > 0 || !is_detail(link));
    }
    own
}

/// With whether they are sure. A status that a record has too may be older than the write.
fn of_status(
    graph: &Graph,
    links: &[Link],
    status: &Link,
    role: Role,
    answer: &Answer,
    has_own: bool,
) -> (Signs, bool) {
    let name = Words::of(&status.name);
    let signs = if status.is_plain() { signs::of_status(graph, &status.target, &answer.write) } else { Vec::new() };
    if signs.is_empty() {
        return (signs, false);
    }
    let is_of_write = name.names_status_of(&answer.write.name)
        && (!answer.is_inner || role == Role::Payload || (answer.is_in_list && !name.names_code()));
    let has_it = |record: &Link| {
        graph.has_identifier(&record.target)
            && graph.links(&record.target).iter().any(|link| link.target.name == status.target.name)
    };
    let is_sure = is_of_write && !links.iter().any(has_it);
    let is_stored = || graph.is_held_by(&status.target, |holder| !Words::of(holder).names_payload());
    let is_outranked = if is_sure { has_own && is_stored() } else { has_own || answer.has_own_sign };
    (if is_outranked { Vec::new() } else { signs }, is_sure)
}
