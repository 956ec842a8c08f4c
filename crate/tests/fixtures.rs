//! Each folder of `fixtures/` is a project beside what it must give. `UPDATE_FIXTURES=1` rewrites the latter.
//!
//! A folder that must fail says so by having `expected.txt`, so an update cannot bless a new error.
#![cfg(not(target_arch = "wasm32"))]

use std::path::Path;
use std::{env, fs};

use graphql_codegen_mcp::{Project, generate, text};

#[test]
fn fixtures_give_what_is_expected() {
    let folders: Vec<_> = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")).unwrap().collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let folder = folder.unwrap().path();
        let read = |name| fs::read_to_string(folder.join(name)).unwrap();
        let sdl = read("schema.graphql");
        let schema = text::parse_schema("schema.graphql", &sdl).unwrap();
        let documents = text::parse_documents([("operations.graphql", &*read("operations.graphql"))]).unwrap();
        let config = serde_json::from_str(&read("config.json")).unwrap();

        let generated =
            generate(&Project { schema: &schema, documents: &documents, config: &config, host: &text::NoHost });
        let report: String = generated.diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect();
        let must_fail = folder.join("expected.txt").exists();
        assert_eq!(generated.content.is_none(), must_fail, "{}:\n{report}", folder.display());

        let (name, actual) = generated.content.map_or(("expected.txt", report), |content| ("expected.ts", content));
        if env::var_os("UPDATE_FIXTURES").is_some() {
            fs::write(folder.join(name), &actual).unwrap();
        }
        assert_eq!(actual, read(name), "{}", folder.display());
    }
}
