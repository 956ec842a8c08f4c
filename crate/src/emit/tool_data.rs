//! What a module and a manifest both say of a tool, in the keys that npm/runtime/module reads.

use super::catalog::cut::{Cut, Extent};
use super::catalog::{Entry, ShownInput};
use super::json::Json;
use super::{listing, verdict};
use crate::ast::OperationType;
use crate::ir::{InputField, Omission, Operation, Tool, View};
use crate::options::{ClientProfile, Options};

/// Goes up when the runtime no longer fits older modules and manifests. npm/runtime/module/format.ts has the same number.
pub const FORMAT: u32 = 4;

pub type Settings<'p> = Vec<(&'p str, Json<'p>)>;

fn present<'p, const N: usize>(settings: [(&'p str, Option<Json<'p>>); N]) -> Settings<'p> {
    settings.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

pub fn operation<'p>(operation: &'p Operation) -> Settings<'p> {
    present([
        ("type", Some(operation.operation_type.keyword().into())),
        ("name", Some((&*operation.name).into())),
        ("toolName", Some(operation.tool_name.as_str().into())),
        ("scopes", (!operation.scopes.is_empty()).then(|| listing::scopes(&operation.scopes))),
        ("rules", verdict::json(&operation.verdict_rules)),
        ("omissions", omissions(operation)),
        ("defaults", (!operation.defaults.is_empty()).then(|| (&operation.defaults).into())),
    ])
}

/// Each is its start, its end, and then its variables.
pub fn omissions<'p>(operation: &'p Operation) -> Option<Json<'p>> {
    let omission = |Omission { range, absent }: &'p Omission| {
        let place = [range.start, range.end].map(|at| Json::Number(at.into()));
        place.into_iter().chain(absent.iter().map(|name| (&**name).into())).collect::<Json>()
    };
    (!operation.omissions.is_empty()).then(|| operation.omissions.iter().map(omission).collect())
}

pub fn settings<'p>(entry: &Entry<'p>, tool: &'p Tool, options: &Options) -> Settings<'p> {
    let (operation, hints) = (entry.operation, &tool.annotations);
    // The runtime knows the hints that are usual for a query and for a mutation.
    let is_query = operation.operation_type == OperationType::Query;
    let annotations = Json::object([])
        .with("title", Some(&*hints.title).filter(|title| **title != *tool.title))
        .with("readOnlyHint", Some(hints.read_only).filter(|hint| *hint != is_query))
        .with("destructiveHint", Some(hints.destructive).filter(|hint| *hint == is_query))
        .with("idempotentHint", hints.idempotent)
        .with("openWorldHint", hints.open_world);
    let names = |names: &'p [_]| (!names.is_empty()).then(|| names.iter().map(AsRef::<str>::as_ref).collect());
    let flag = |is_set: bool| is_set.then_some(Json::Bool(true));
    present([
        ("title", Some((&*tool.title).into())),
        ("description", tool.description.as_deref().map(Json::from)),
        ("plainDescription", tool.plain_description.as_deref().map(Json::from)),
        ("annotations", Some(annotations).filter(|it| *it != Json::object([]))),
        ("meta", tool.meta.as_ref().map(Json::from)),
        ("public", flag(tool.is_public)),
        ("timeoutMs", tool.timeout_ms.map(Json::from)),
        ("view", tool.view.as_ref().and_then(view)),
        ("background", operation.background.as_deref().map(Json::from)),
        ("aliased", names(&tool.aliased)),
        ("types", names(&tool.types)),
        ("projection", operation.projection.as_ref().map(projection)),
        ("isCut", flag(entry.has_excerpt || matches!(entry.shown, ShownInput::Rewritten { is_cut: true, .. }))),
        ("isStrict", flag(options.client_profile == ClientProfile::OpenAiStrict)),
        ("outputSchema", (!options.output_schema).then_some(Json::Bool(false))),
        ("describeOutput", flag(options.output_schema && options.describe_output)),
    ])
}

/// What clients are shown of the input, unless that is all of it.
pub fn shown_input<'p>(entry: &Entry<'p>) -> Option<(&'p str, Json<'p>)> {
    match &entry.shown {
        ShownInput::Whole => None,
        ShownInput::Cut(kept) => Some(("shown", cut(kept))),
        ShownInput::Rewritten { schema, .. } => Some(("input", schema.clone())),
    }
}

fn view(view: &View) -> Option<Json<'_>> {
    match view {
        View::Off => None,
        View::BuiltIn => Some(Json::Bool(true)),
        View::File(path) => Some((&**path).into()),
    }
}

fn projection(argument: &InputField) -> Json<'_> {
    Json::object([("argument", (&*argument.name).into())]).with("description", argument.description_for_model())
}

fn cut<'p>(Cut { root, types }: &Cut) -> Json<'p> {
    let types = types.iter().map(|(definition, kept)| match *kept {
        Extent::WHOLE => definition.key().into(),
        kept => extent(Some(definition.key()), kept),
    });
    std::iter::once(extent(None, *root)).chain(types).collect()
}

/// The type, the longest description that is kept (-1 for any), and the number of fields unless all are kept.
fn extent<'p>(name: Option<String>, Extent { fields, description }: Extent) -> Json<'p> {
    let limit = |count: usize| (count != Extent::ALL).then(|| Json::Number(count.into()));
    [name.map(Json::from), limit(description).or(Some((-1).into())), limit(fields)].into_iter().flatten().collect()
}
