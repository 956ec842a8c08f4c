//! Turns an app's documents into those that its tools send. Every later stage sees only these.

mod arguments;
mod clients;
mod connections;
mod marked;
mod private;
mod reach;
mod rewrite;

use std::borrow::Cow;

use self::clients::Clients;
use crate::ast::Documents;
use crate::diagnostic::Diagnostics;
use crate::options::{Include, Options};
use crate::schema::Schema;

/// Copies nothing of a project that has nothing to leave out.
pub fn prepare<'a>(
    written: &'a Documents,
    schema: &Schema,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Cow<'a, Documents> {
    let mut chosen = match options.include {
        Include::All => Cow::Borrowed(written),
        Include::Marked => Cow::Owned(marked::choose(written, schema, options)),
    };
    private::claim(&mut chosen, schema);
    let clients = Clients::new(schema);
    if !clients.appear_in(&chosen) {
        return chosen;
    }
    Cow::Owned(rewrite::rewrite(&chosen, &clients, schema, options, diagnostics))
}
