//! The boundary with JavaScript. npm/engine is the other side.
//!
//! Documents and definitions cross as JSON text: one copy and a parse cost far less than a call for each property.

use js_sys::Function;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::ast::{Name, OperationType};
use crate::diff::{self, Contract};
use crate::root_fields::{Answer, Api, Patterns, RootField};
use crate::schema::{FieldDefinition, SchemaSource, TypeDefinition};
use crate::{Diagnostic, Host, Project};

#[wasm_bindgen]
extern "C" {
    /// `ask(question, first, second)` answers with JSON text.
    #[wasm_bindgen(extends = Function, typescript_type = "Function")]
    pub type Ask;

    /// `Function::call3` would make a JavaScript value for each argument, and there are thousands of calls.
    #[wasm_bindgen(method, js_name = call)]
    fn answer(ask: &Ask, this: Option<u32>, question: &str, first: &str, second: &str) -> String;
}

#[derive(Serialize)]
struct Reply<'a> {
    content: Option<String>,
    diagnostics: Vec<Reported<'a>>,
}

#[derive(Serialize)]
struct Reported<'a> {
    diagnostic: &'a Diagnostic,
    text: String,
}

#[wasm_bindgen]
pub fn generate(documents: &[u8], config: &str, ask: &Ask) -> Result<JsValue, JsError> {
    let host = JsHost(ask);
    let outcome = crate::generate(&Project {
        schema: &host,
        documents: &parse(str::from_utf8(documents)?)?,
        config: &serde_json::from_str(config)?,
        host: &host,
    });
    reply(outcome.content, &outcome.diagnostics)
}

fn reply(content: Option<String>, diagnostics: &[Diagnostic]) -> Result<JsValue, JsError> {
    let diagnostics =
        diagnostics.iter().map(|diagnostic| Reported { diagnostic, text: diagnostic.to_string() }).collect();
    Ok(serde_wasm_bindgen::to_value(&Reply { content, diagnostics })?)
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum RootFieldsRequest {
    List(Patterns),
    Describe(Vec<RootField>),
    Project(RootField, Vec<String>),
}

/// The reply's content is JSON text.
#[wasm_bindgen(js_name = rootFields)]
pub fn root_fields(request: &[u8], config: &str, ask: &Ask) -> Result<JsValue, JsError> {
    fn as_json<T: Serialize>(Answer { value, diagnostics }: Answer<T>) -> Answer<String> {
        Answer { value: value.and_then(|value| serde_json::to_string(&value).ok()), diagnostics }
    }
    let host = JsHost(ask);
    let api = Api { schema: &host, config: &serde_json::from_str(config)?, host: &host };
    let answer = match parse(str::from_utf8(request)?)? {
        RootFieldsRequest::List(patterns) => as_json(api.list(&patterns)),
        RootFieldsRequest::Describe(fields) => api.describe(&fields),
        RootFieldsRequest::Project(field, paths) => as_json(api.project(&field, &paths)),
    };
    reply(answer.value, &answer.diagnostics)
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Comparison {
    Compared {
        output: String,
        is_breaking: bool,
    },
    /// `file` is 0 for the old contract, and 1 for the new one.
    Unreadable {
        file: u8,
        reason: String,
    },
}

#[wasm_bindgen]
pub fn diff(old: &str, new: &str, format: JsValue) -> Result<JsValue, JsError> {
    let comparison = match (Contract::parse(old), Contract::parse(new)) {
        (Ok(old), Ok(new)) => {
            let changes = diff::compare(&old, &new);
            let is_breaking = changes.iter().any(|change| change.level == diff::Level::Breaking);
            Comparison::Compared {
                output: diff::render(&changes, serde_wasm_bindgen::from_value(format)?),
                is_breaking,
            }
        }
        (Err(reason), _) => Comparison::Unreadable { file: 0, reason },
        (_, Err(reason)) => Comparison::Unreadable { file: 1, reason },
    };
    Ok(serde_wasm_bindgen::to_value(&comparison)?)
}

/// The other side bounds the depth, a little above the engine's own limit.
fn parse<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    deserializer.disable_recursion_limit();
    Deserialize::deserialize(&mut deserializer)
}

struct JsHost<'a>(&'a Ask);

impl JsHost<'_> {
    /// A failure here is a bug, not bad input, so it ends the run. Each run has its own instance.
    fn ask<T: DeserializeOwned>(&self, question: &str, first: &str, second: &str) -> T {
        parse(&self.0.answer(None, question, first, second))
            .unwrap_or_else(|error| wasm_bindgen::throw_str(&format!("cannot read the answer to {question}: {error}")))
    }
}

impl SchemaSource for JsHost<'_> {
    fn root_type(&self, operation_type: OperationType) -> Option<Name> {
        self.ask("rootType", operation_type.keyword(), "")
    }

    fn type_definition(&self, name: &str) -> Option<TypeDefinition> {
        self.ask("typeDefinition", name, "")
    }

    fn field_definition(&self, type_name: &str, field_name: &str) -> Option<FieldDefinition> {
        self.field_definitions(type_name, &[field_name]).pop()?
    }

    fn field_definitions(&self, type_name: &str, field_names: &[&str]) -> Vec<Option<FieldDefinition>> {
        self.ask("fieldDefinitions", type_name, &field_names.join(" "))
    }

    fn type_names(&self) -> Vec<Name> {
        self.ask("typeNames", "", "")
    }

    fn field_names(&self, type_name: &str) -> Vec<Name> {
        self.ask("fieldNames", type_name, "")
    }

    fn directive_names(&self) -> Vec<Name> {
        self.ask("directiveNames", "", "")
    }
}

impl Host for JsHost<'_> {
    fn zod_to_json_schema(&self, expression: &str) -> Result<Value, String> {
        self.ask("zodToJsonSchema", expression, "")
    }

    fn check_json_schema(&self, json_schema: &Value) -> Result<(), String> {
        self.ask("checkJsonSchema", &json_schema.to_string(), "")
    }

    fn convert_name(&self, name: &str) -> Result<String, String> {
        self.ask("convertName", name, "")
    }

    fn sibling_plugins(&self) -> Vec<String> {
        self.ask("siblingPlugins", "", "")
    }
}
