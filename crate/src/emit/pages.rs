//! A query's pages, as npm/runtime/operation/operation.ts has them.

use super::json::Json;
use crate::ir::Page;

pub fn json(pages: &[Page]) -> Json<'_> {
    pages.iter().map(page).collect()
}

/// For a module, where a plain Relay connection is only its path. npm/runtime/module/documents.ts spells it out.
pub fn short_json(pages: &[Page]) -> Json<'_> {
    let short = |it| relay_path(it).map_or_else(|| page(it), steps);
    pages.iter().map(short).collect()
}

fn relay_path(page: &Page) -> Option<&str> {
    page.at.as_deref().filter(|at| *page == relay_connection(at))
}

fn relay_connection(at: &str) -> Page {
    Page {
        at: Some(at.into()),
        sizes: vec!["first".into(), "last".into()],
        last: Some("last".into()),
        before: Some("before".into()),
        cursors: vec!["after".into(), "before".into()],
        markers: vec![format!("{at}.pageInfo")],
        ..Page::default()
    }
}

fn page(page: &Page) -> Json<'_> {
    Json::object([])
        .with("at", page.at.as_deref().map(steps))
        .with("sizes", paths(&page.sizes))
        .with("defaulted", paths(&page.defaulted))
        .with("size", page.size.map(Json::from))
        .with("last", page.last.as_deref().map(steps))
        .with("before", page.before.as_deref().map(steps))
        .with("cursors", paths(&page.cursors))
        .with("offsets", paths(&page.offsets))
        .with("nextOffset", page.next_offset.as_deref().map(steps))
        .with("number", page.number.as_deref().map(steps))
        .with("markers", paths(&page.markers))
        .with("keeps", paths(&page.keeps))
}

fn paths(paths: &[String]) -> Option<Json<'_>> {
    Some(paths.iter().map(|path| steps(path)).collect())
}

fn steps(path: &str) -> Json<'_> {
    path.split('.').collect()
}
