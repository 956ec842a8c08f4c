//! An input is a config, patterns, a root field's name, and paths on a line each. The schema is fixed.
#![no_main]

use graphql_codegen_mcp::root_fields::{Api, Patterns, Projection, RootField};
use graphql_codegen_mcp::text::{self, TextSchema};
use graphql_codegen_mcp::{Project, generate};
use graphql_codegen_mcp_fuzz::{assert_json, parts};
use libfuzzer_sys::fuzz_target;
use serde_json::json;

thread_local! {
    static SCHEMA: TextSchema<'static> = text::parse_schema("schema.graphql", include_str!("../awkward.graphql")).unwrap();
}

fuzz_target!(|input: &[u8]| {
    SCHEMA.with(|schema| run(schema, input));
});

fn run(schema: &TextSchema, input: &[u8]) -> Option<()> {
    let [config, patterns, name, paths] = parts(input)?;
    let paths: Vec<Vec<String>> = paths.lines().map(|path| path.split('.').map(str::to_owned).collect()).collect();

    let api = Api { schema, config: &serde_json::from_str(config).ok()?, host: &text::NoHost };
    let fields = api.list(&serde_json::from_str::<Patterns>(patterns).ok()?).value?.fields;
    match fields.iter().find(|field| *field.name == *name) {
        Some(field) => check_projection(&api, field, &paths),
        None if name.is_empty() => {
            assert_json(&api.describe(&fields).value?);
            api.starters(&fields).value.unwrap().iter().for_each(|text| assert_generates(&api, text));
        }
        None => {}
    }
    Some(())
}

/// Any paths give either a reason, or an operation that is valid for the schema.
fn check_projection(api: &Api, field: &RootField, paths: &[Vec<String>]) {
    paths.iter().for_each(|path| drop(api.look(field, path, &[])));
    let answer = api.project(field, paths);
    match answer.value {
        Some(Projection::Selected { text, result, .. }) => {
            assert_json(&result);
            // The text is as it is sent, with aliases that an author's operation may not have.
            assert_generates(api, &text.replace("_mcp_", "added_"));
        }
        Some(Projection::Refused { problems }) => {
            assert!(!problems.is_empty());
            assert!(problems.iter().filter_map(|problem| problem.index).all(|index| index < paths.len()));
        }
        None => assert!(*api.config != json!({}), "{:?}", answer.diagnostics),
    }
}

fn assert_generates(api: &Api, text: &str) {
    let documents = text::parse_documents([("operation.graphql", text)]).unwrap();
    let config = json!({ "emit": "persisted-documents" });
    let generated = generate(&Project { schema: api.schema, documents: &documents, config: &config, host: api.host });
    assert!(generated.content.is_some(), "{text}\n{:?}", generated.diagnostics);
}
