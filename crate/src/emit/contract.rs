//! The contract file: all that an agent gets, for review and for `diff`. docs/review.md describes the format.

use super::catalog::{Catalog, Entry};
use super::documents::{Documents, document_id};
use super::json::Json;
use super::json_schema::{Bundle, Definition, Owner, enumeration};
use super::listing;
use crate::contract_format::{FORMAT, VERSION};
use crate::directives::PRIVATE;
use crate::ir::{Direction, Meaning, Path, Permissions, Program, Tool};
use crate::options::ClientProfile;

#[inline(never)]
pub fn contract(catalog: &Catalog, profile: ClientProfile) -> String {
    let documents = Documents::new(catalog.program);
    let mut tools: Vec<(String, Json)> = catalog
        .tools()
        .map(|(entry, it)| (entry.operation.tool_name.clone(), tool(catalog.program, entry, it, &documents)))
        .collect();
    tools.sort_by(|a, b| a.0.cmp(&b.0));

    // Only what tools reach: the table also serves operations that are not tools.
    let roots = catalog.tools().flat_map(|(entry, _)| [Some(&entry.input), entry.output.as_ref()]).flatten();
    let mut definitions = Bundle::whole(&roots.cloned().collect(), &catalog.table).definitions;
    definitions.sort_by(|a, _, b, _| key(a).cmp(&key(b)));
    let definitions = definitions
        .into_iter()
        .map(|(definition, json)| match definition {
            // The table may have only the excerpt that clients are shown.
            Definition::Enum(name, Direction::Input) => {
                (key(&definition), enumeration(&catalog.program.enums[name], true, true))
            }
            _ => (key(&definition), definition_at(&definition, json)),
        })
        .collect();

    // A hand-written tool may run these, so their rules guard what an agent gets too.
    let others = catalog.program.operations.iter().filter(|operation| operation.tool.is_none());
    let others: Vec<_> = others.filter_map(|other| Some((&*other.name, permissions(&other.permissions)?))).collect();

    let profile = match profile {
        ClientProfile::Default => "default",
        ClientProfile::OpenAiStrict => "openai-strict",
        ClientProfile::Gemini => "gemini",
    };
    Json::object([("format", FORMAT.into()), ("version", VERSION.into()), ("clientProfile", profile.into())])
        .with("tools", Some(Json::Map(tools)))
        .with("otherPermissions", (!others.is_empty()).then_some(Json::Object(others)))
        .with("$defs", Some(Json::Map(definitions)))
        .pretty(&|definition| format!("#/$defs/{}", key(definition)))
}

fn tool<'p>(program: &Program, entry: &Entry<'p>, tool: &'p Tool, documents: &Documents) -> Json<'p> {
    let operation = entry.operation;
    let rules =
        |meaning| Some(operation.verdict_rules.written(meaning, &Path::default()).into_iter().collect::<Json>());
    let bindings =
        operation.bindings.iter().map(|binding| (&*binding.variable.name, listing::source(&binding.source))).collect();
    Json::object([
        ("operation", (&*operation.name).into()),
        ("type", operation.operation_type.keyword().into()),
        ("title", (&*tool.title).into()),
    ])
    .with("description", tool.description.as_deref())
    .with("annotations", Some(listing::annotations(tool)))
    .with("meta", tool.meta.as_ref())
    .with("public", tool.is_public.then_some(true))
    .with("private", Some(program.marked_paths(operation, PRIVATE).into_iter().collect::<Json>()))
    .with("scopes", Some(listing::scopes(&operation.scopes)))
    .with("errorsAt", rules(Meaning::Refused))
    .with("appliedWhen", rules(Meaning::Applied))
    .with("unconfirmedAt", rules(Meaning::Unconfirmed))
    .with("settled", operation.verdict_rules.is_settled.then_some(true))
    .with("bindings", (!operation.bindings.is_empty()).then_some(Json::Object(bindings)))
    .with("permissions", permissions(&operation.permissions))
    .with("documentHash", Some(document_id(&documents.text(operation))))
    .with("inputSchema", Some(entry.input.clone()))
    .with("outputSchema", entry.output.clone())
}

/// Absent if there are no rules.
fn permissions(Permissions { check_selects, path_conditions }: &Permissions) -> Option<Json<'_>> {
    let checks = check_selects.iter().map(|check| {
        Json::object([("conditionValue", (&*check.condition).into())]).with("typeName", check.type_name.as_deref())
    });
    let conditions = path_conditions.iter().map(|(path, condition)| (&**path, (&**condition).into())).collect();
    let rules = Json::object([])
        .with("checkSelects", Some(checks.collect::<Json>()))
        .with("pathConditions", (!path_conditions.is_empty()).then_some(Json::Object(conditions)));
    (!check_selects.is_empty() || !path_conditions.is_empty()).then_some(rules)
}

/// One table serves all tools and both directions, so keys say more than they do in a tool's own `$defs`.
fn key(definition: &Definition) -> String {
    match definition {
        Definition::Scalar(name, Direction::Output) | Definition::Enum(name, Direction::Output) => {
            format!("output.{name}")
        }
        Definition::Shared(Owner::Operation(name), label) => format!("operation.{name}.{label}"),
        _ => definition.key(),
    }
}

/// A scalar's schema may refer to its own parts by its key.
fn definition_at<'p>(definition: &Definition, mut json: Json<'p>) -> Json<'p> {
    json.move_references(&format!("#/$defs/{}", definition.key()), &format!("#/$defs/{}", key(definition)));
    json
}
