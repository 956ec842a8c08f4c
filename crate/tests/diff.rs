//! Contracts that the plugin would write only for an odd `scalarSchemas`, or that were edited.

use graphql_codegen_mcp::diff::{Change, Contract, Level, compare};
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

/// Between two contracts whose one tool takes and gives the definition `A`.
fn changes(old: &Value, new: &Value) -> Vec<Change> {
    let [old, new] = [old, new].map(|definitions| {
        let schema = json!({ "$ref": "#/$defs/A" });
        let tool = json!({ "type": "query", "documentHash": "", "inputSchema": schema, "outputSchema": schema });
        let file = json!({ "format": "graphql-codegen-mcp/contract", "version": 2, "tools": { "T": tool }, "$defs": definitions });
        Contract::parse(&file.to_string()).unwrap()
    });
    compare(&old, &new)
}

#[wasm_bindgen_test(unsupported = test)]
fn a_schema_that_is_not_understood_breaks_only_if_it_changed() {
    let tuple = |item| json!({ "A": { "type": "array", "items": [{ "$ref": "#/$defs/B" }] }, "B": { "type": item } });
    let cycle = json!({ "A": { "$ref": "#/$defs/A" } });
    assert_eq!(changes(&cycle, &cycle), []);
    assert_eq!(changes(&tuple("string"), &tuple("string")), []);
    assert_eq!(changes(&tuple("string"), &tuple("number"))[0].level, Level::Breaking);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_recursive_intersection_is_compared_to_its_end() {
    let next = |name| json!({ "properties": { "next": { "$ref": format!("#/$defs/{name}") } } });
    let list = |size| {
        let size = json!({ "type": "object", "properties": { "size": { "type": size } } });
        json!({ "A": { "allOf": [next("A"), next("B")] }, "B": { "allOf": [size, next("B")] } })
    };
    assert_eq!(changes(&list("number"), &list("number")), []);
    assert!(changes(&list("number"), &list("integer")).iter().any(|change| change.path == "input.next.size"));
}

#[wasm_bindgen_test(unsupported = test)]
fn an_example_may_have_a_key_named_ref() {
    let definitions = json!({ "A": { "type": "object", "examples": [{ "$ref": "users/1" }] } });
    assert_eq!(changes(&definitions, &definitions), []);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_broken_reference_is_found_under_a_name_that_looks_like_a_keyword() {
    let broken = json!({ "$ref": "#/$defs/Lost" });
    for name in ["default", "enum", "const", "examples", "properties", "$ref"] {
        for definitions in [json!({ "A": { "properties": { name: broken } } }), json!({ name: broken })] {
            let file =
                json!({ "format": "graphql-codegen-mcp/contract", "version": 2, "tools": {}, "$defs": definitions });
            let reason = Contract::parse(&file.to_string()).err();
            assert_eq!(reason.as_deref(), Some("is a damaged contract: nothing is at #/$defs/Lost"), "{definitions}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn version_1_does_not_say_which_rules_or_profile_it_had() {
    let contract = |mut file: Value, mut tool: Value| {
        for (key, value) in [("type", json!("query")), ("documentHash", json!(""))] {
            tool[key] = value;
        }
        (tool["inputSchema"], tool["outputSchema"]) = (json!({}), json!({}));
        (file["format"], file["tools"]) = (json!("graphql-codegen-mcp/contract"), json!({ "T": tool }));
        Contract::parse(&file.to_string()).unwrap()
    };
    let rules = json!({ "checkSelects": [{ "conditionValue": "true" }], "pathConditions": { "a": "true" } });
    let guarded = contract(json!({ "version": 2, "clientProfile": "gemini" }), json!({ "permissions": rules }));
    let open = contract(json!({ "version": 2, "clientProfile": "default" }), json!({}));
    let unknown = contract(json!({ "version": 1 }), json!({}));

    let kinds = |old, new| Vec::from_iter(compare(old, new).into_iter().map(|change| change.kind));
    assert_eq!(kinds(&guarded, &open), ["profile-changed", "check-removed", "row-rule-removed"]);
    assert_eq!(compare(&unknown, &guarded), []);
    assert_eq!(compare(&guarded, &unknown), []);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_dropped_rule_on_items_or_keys_is_told_both_ways() {
    for (strict, loose, path) in [
        (json!({ "type": "array", "items": { "type": "string" } }), json!({ "type": "array" }), "[]"),
        (json!({ "type": "object", "additionalProperties": false }), json!({ "type": "object" }), ""),
    ] {
        let mut told = Vec::from_iter(
            changes(&json!({ "A": strict }), &json!({ "A": loose })).into_iter().map(|it| (it.level, it.path)),
        );
        told.dedup();
        assert_eq!(told, [(Level::Breaking, format!("output{path}")), (Level::Safe, format!("input{path}"))]);
    }
}
