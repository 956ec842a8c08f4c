//! An input is two bytes that choose the output and the client profile, then a config, operations and a schema.
#![no_main]

use graphql_codegen_mcp::diff::{Contract, compare};
use graphql_codegen_mcp::{Project, generate, text};
use graphql_codegen_mcp_fuzz::{assert_json, marker, parts, valid_schema};
use libfuzzer_sys::{Corpus, fuzz_target};
use serde_json::{Map, Value};

const EMITS: [&str; 8] = [
    "typescript",
    "pydantic",
    "contract",
    "report",
    "persisted-documents",
    "apollo-manifest",
    "dataspace-permissions",
    "manifest",
];
const PROFILES: [&str; 3] = ["default", "openai-strict", "gemini"];

// Inputs that only explore the parser are not kept.
fuzz_target!(|input: &[u8]| -> Corpus { run(input).map_or(Corpus::Reject, |()| Corpus::Keep) });

fn run(input: &[u8]) -> Option<()> {
    let (&[emit, profile], input) = input.split_first_chunk()?;
    let [config, operations, schema] = parts(input)?;
    let mut config: Map<String, Value> = serde_json::from_str(config).ok()?;
    let documents = text::parse_documents([("operations.graphql", operations)]).ok()?;
    let schema = text::parse_schema("schema.graphql", schema).ok().filter(|it| valid_schema::is_valid(it))?;

    let emit = EMITS[usize::from(emit) % EMITS.len()];
    config.insert("emit".into(), emit.into());
    config.insert("clientProfile".into(), PROFILES[usize::from(profile) % PROFILES.len()].into());
    let config = Value::from(config);
    let generated = generate(&Project { schema: &schema, documents: &documents, config: &config, host: &text::NoHost });
    generated.diagnostics.iter().for_each(|diagnostic| assert!(!diagnostic.to_string().is_empty()));

    let Some(content) = generated.content else {
        assert!(!generated.diagnostics.is_empty(), "failed without a reason");
        return Some(());
    };
    match emit {
        "typescript" => marker::assert_stays_text(&content, marker::TYPESCRIPT),
        "pydantic" => marker::assert_stays_text(&content, marker::PYTHON),
        "report" => marker::assert_opens_no_tag(&content),
        // The plugin's host refuses a scalar's broken reference, and this one does not.
        "contract" if !config["scalarSchemas"].to_string().contains("$ref") => {
            let contract = Contract::parse(&content).unwrap_or_else(|reason| panic!("{reason}:\n{content}"));
            assert_eq!(compare(&contract, &contract), []);
        }
        _ => assert_json(&content),
    }
    Some(())
}
