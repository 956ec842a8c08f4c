//! The directives of Apollo Client, urql, gql.tada and Relay, and what each means for the request.

use std::cell::OnceCell;

use super::reach::Definition;
use crate::ast::{Directive, Documents, Name, Operation, Selection};
use crate::schema::Schema;

/// Relay's key of a record in its store.
pub const STORE_ID: &str = "__id";

/// Ends the help for what only the app's client can do.
pub const OR_LEAVE_OUT: &str = "or leave the operation unmarked, with `include: marked`";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It tells the client how to store or deliver the data. The directive alone goes.
    Hint,
    /// The client pages the field, and selects its cursors itself.
    Connection,
    /// The client answers the selection, fragment or operation itself.
    Local,
    /// It fills a variable from a local field.
    Export,
    Arguments,
    /// As `Arguments`, but it may name what the fragment does not define.
    UncheckedArguments,
    ArgumentDefinitions,
    /// Its fragment's type goes in the `supported` argument of the field around it.
    Module,
    /// The request cannot be made without the client.
    Refused {
        reason: &'static str,
        fix: &'static str,
    },
}

struct Client {
    role_of: fn(&str) -> Option<Role>,
    /// No API has these. A schema that declares one holds the app's own declarations for this client.
    signs: &'static [&'static str],
}

const CLIENTS: [Client; 3] = [
    Client { role_of: apollo_role, signs: &["client"] },
    Client { role_of: urql_role, signs: &["populate", "_optional", "_required", "_unmask"] },
    Client { role_of: relay_role, signs: &["argumentDefinitions", "refetchable"] },
];

/// With its REST link.
fn apollo_role(name: &str) -> Option<Role> {
    Some(match name {
        "client" => Role::Local,
        "export" => Role::Export,
        "connection" => Role::Connection,
        "nonreactive" | "unmask" => Role::Hint,
        "rest" => Role::Refused { reason: "the app fetches this field from a REST API", fix: "remove the field" },
        _ => return None,
    })
}

/// With gql.tada.
fn urql_role(name: &str) -> Option<Role> {
    Some(match name {
        "populate" => Role::Refused {
            reason: "it stands for the fields that the running app has queried",
            fix: "select the fields in its place",
        },
        "optional" => Role::Hint,
        _ if name.starts_with('_') => Role::Hint,
        _ => return None,
    })
}

fn relay_role(name: &str) -> Option<Role> {
    Some(match name {
        "arguments" => Role::Arguments,
        "uncheckedArguments_DEPRECATED" => Role::UncheckedArguments,
        "argumentDefinitions" => Role::ArgumentDefinitions,
        "module" => Role::Module,
        "connection" | "stream_connection" => Role::Connection,
        "updatable" | "waterfall" => Role::Local,
        "alias"
        | "appendEdge"
        | "appendNode"
        | "assignable"
        | "catch"
        | "dangerously_unaliased_fixme"
        | "deleteEdge"
        | "deleteRecord"
        | "DEPRECATED__relay_ignore_unused_variables_error"
        | "exec_time_resolvers"
        | "fixme_fat_interface"
        | "inline"
        | "match"
        | "no_inline"
        | "preloadable"
        | "prependEdge"
        | "prependNode"
        | "raw_response_type"
        | "refetchable"
        | "relay"
        | "relay_test_operation"
        | "required"
        | "throwOnFieldError" => Role::Hint,
        _ => return None,
    })
}

/// Tells the clients' directives from the API's.
pub struct Clients<'a> {
    schema: &'a Schema<'a>,
    declared: OnceCell<Vec<Name>>,
}

impl<'a> Clients<'a> {
    pub fn new(schema: &'a Schema<'a>) -> Self {
        Self { schema, declared: OnceCell::new() }
    }

    /// `None` for a directive that no client takes out.
    pub fn role(&self, Directive { name, arguments, .. }: &Directive) -> Option<Role> {
        // A tool has one result, so these go even if the API knows them.
        if matches!(&**name, "defer" | "stream") {
            return Some(Role::Hint);
        }
        // Apollo's takes only `always`.
        let is_namesake = &**name == "client" && arguments.iter().any(|argument| &*argument.name != "always");
        CLIENTS.iter().find_map(|Client { role_of, signs }| {
            role_of(name).filter(|_| {
                !self.is_declared(name) || (!is_namesake && signs.iter().any(|sign| self.is_declared(sign)))
            })
        })
    }

    fn is_declared(&self, name: &str) -> bool {
        self.declared.get_or_init(|| self.schema.source.directive_names()).iter().any(|declared| &**declared == name)
    }

    /// Whether the client answers all of the selection or definition that has these directives.
    pub fn is_local(&self, directives: &[Directive]) -> bool {
        self.find(directives, Role::Local).is_some()
    }

    pub fn find<'d>(&self, directives: &'d [Directive], role: Role) -> Option<&'d Directive> {
        directives.iter().find(|directive| self.role(directive) == Some(role))
    }

    pub fn appear_in(&self, Documents { operations, fragments }: &Documents) -> bool {
        operations.iter().any(|operation| self.appear_on_variables(operation) || self.appear_within(operation.into()))
            || fragments.iter().any(|fragment| self.appear_within(fragment.into()))
    }

    fn appear_on_variables(&self, operation: &Operation) -> bool {
        let mut directives = operation.variables.iter().flat_map(|variable| &variable.directives);
        directives.any(|directive| self.role(directive).is_some())
    }

    pub fn appear_within(&self, definition: Definition) -> bool {
        let has_role = |directives: &[Directive]| directives.iter().any(|directive| self.role(directive).is_some());
        let mut is_found = has_role(definition.directives);
        definition.each_selection(&mut |selection| {
            is_found |= has_role(selection.directives())
                || matches!(selection, Selection::Field(field) if &*field.name == STORE_ID);
        });
        is_found
    }
}
