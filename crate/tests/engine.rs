//! These run natively and in WASM.

use graphql_codegen_mcp::{Generated, Kind, Origin, Project, generate, text};
use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

const SCHEMA: &str = "type Query { tree: Tree } type Tree { size: Int! a: Tree b: Tree }";

fn run(operations: &str) -> Generated {
    run_on(SCHEMA, operations)
}

fn run_on(schema: &str, operations: &str) -> Generated {
    let schema = text::parse_schema("schema.graphql", schema).unwrap();
    let documents = text::parse_documents([("operations.graphql", operations)]).unwrap();
    generate(&Project { schema: &schema, documents: &documents, config: &json!({}), host: &text::NoHost })
}

/// `F0` to `F{length}`, each with the selections that `link` gives for the name of the next.
fn chain(length: usize, link: impl Fn(&str) -> String) -> String {
    let links: String =
        (0..length).map(|at| format!("fragment F{at} on Tree {{ {} }}\n", link(&format!("F{}", at + 1)))).collect();
    format!("query walk {{ tree {{ ...F0 }} }}\n{links}fragment F{length} on Tree {{ size }}")
}

#[wasm_bindgen_test(unsupported = test)]
fn output_follows_the_input_when_fragments_double() {
    let size =
        |levels| run(&chain(levels, |next| format!("a {{ ...{next} }} b {{ ...{next} }}"))).content.unwrap().len();
    assert!(size(80) < 3 * size(40));
}

#[wasm_bindgen_test(unsupported = test)]
fn the_longest_chain_of_spreads_fits_the_stack() {
    assert!(run(&chain(390, |next| format!("size ...{next}"))).content.is_some());
}

#[wasm_bindgen_test(unsupported = test)]
fn a_schema_that_hides_parts_is_refused() {
    let schemas = [
        "type Query { a: Int @inaccessible }",
        "type Query { a: Int @federation__inaccessible }",
        r#"schema @link(url: "/inaccessible/v0.2", as: "hidden") { query: Query } type Query { a: Int @hidden }"#,
    ];
    for schema in schemas {
        assert!(text::parse_schema("schema.graphql", schema).is_err_and(|it| it.message.contains("@inaccessible")));
    }
    assert!(text::parse_schema("schema.graphql", r#"type Query { "Null if inaccessible." a: Int }"#).is_ok());
}

#[wasm_bindgen_test(unsupported = test)]
fn a_far_longer_chain_is_refused() {
    let generated = run(&chain(5000, |next| format!("...{next}")));
    assert!(generated.content.is_none());
    assert!(generated.diagnostics.iter().all(|diagnostic| diagnostic.kind == Kind::LimitExceeded));
}

#[wasm_bindgen_test(unsupported = test)]
fn exponentially_many_merges_are_refused() {
    // Each path through `a` and `b` merges another subset of the `G` fragments.
    let tails: String =
        (0..24).map(|at| format!("fragment G{at} on Tree {{ a {{ ...G{0} }} b {{ ...G{0} }} }}\n", at + 1)).collect();
    let heads = chain(24, |next| format!("a {{ ...{next} ...G0 }} b {{ ...{next} }}"));
    let generated = run(&format!("{heads}\n{tails}fragment G24 on Tree {{ size }}"));
    assert!(generated.content.is_none());
    assert_eq!(generated.diagnostics[0].kind, Kind::LimitExceeded);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_syntax_error_has_its_position() {
    let error = text::parse_documents([("broken.graphql", "query a {\n  tree(: 1)\n}")]).unwrap_err();
    assert_eq!(error.origin, Origin::Source { file: "broken.graphql".into(), line: 2, column: 8 });
}

#[wasm_bindgen_test(unsupported = test)]
fn text_that_nests_without_end_is_refused() {
    for (start, open) in [("query a", "{ a "), ("query a { a(b: ", "["), ("query a($b: ", "["), ("{ a(b: ", "{ c: ")] {
        let error = text::parse_documents([("a.graphql", &*(start.to_owned() + &open.repeat(100_000)))]).unwrap_err();
        assert_eq!(error.message, "this is nested too deeply");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_blank_description_counts_as_none() {
    let operation = "query walk { tree { size } }";
    assert_eq!(
        run_on(&SCHEMA.replace("tree:", "\" \" tree:"), operation).content.unwrap(),
        run(operation).content.unwrap()
    );
}
