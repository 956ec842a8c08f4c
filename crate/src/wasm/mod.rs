//! The boundary with JavaScript. npm/engine is the other side, and takes its types from the declarations that
//! tsify and wasm-bindgen write. npm/wasm loads the module, from its file or from a bundle.

mod heap;
mod wire;

use std::cell::RefCell;
use std::hint::black_box;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use self::wire::{Read, TextFile, TextSources, Texts};
use crate::ast::{Name, OperationType};
use crate::diff::{self, Contract};
use crate::keywords::has_patterns;
use crate::root_fields::{Answer, Api, Patterns, RootField};
use crate::schema::{DirectiveDefinition, FieldDefinition, SchemaSource, TypeDefinition};
use crate::{Diagnostic, Host, Project, Severity, SourceLine, summarize, text};

/// About what real projects take, with the schema that they reach and the output.
const HEAP_PER_DOCUMENT_BYTE: usize = 24;
const HEAP_PER_TEXT_BYTE: usize = 16;
const MAX_RESERVED: usize = 64 << 20;

#[wasm_bindgen(typescript_custom_section)]
const ALIASES: &str = "export type Name = string;\nexport type Text = string;";

#[wasm_bindgen(typescript_custom_section)]
const CONFIG: &str = crate::options::declared::TYPESCRIPT;

#[wasm_bindgen]
extern "C" {
    /// What the engine may ask. Bytes are a message of `wire`, and text is JSON.
    #[wasm_bindgen(typescript_type = "object")]
    pub type Answers;

    #[wasm_bindgen(method, js_name = rootType)]
    fn root_type(this: &Answers, operation_type: &str) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = typeDefinition)]
    fn type_definition(this: &Answers, name: &str) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = fieldDefinitions)]
    fn field_definitions(this: &Answers, type_name: &str, field_names: &str) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = typeNames)]
    fn type_names(this: &Answers) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = fieldNames)]
    fn field_names(this: &Answers, type_name: &str) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = directiveNames)]
    fn directive_names(this: &Answers) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = directiveDefinition)]
    fn directive_definition(this: &Answers, name: &str) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = readableTypes)]
    fn readable_types(this: &Answers) -> Vec<u8>;

    #[wasm_bindgen(method, js_name = zodToJsonSchema)]
    fn zod_to_json_schema(this: &Answers, expression: &str) -> String;
    #[wasm_bindgen(method, js_name = checkJsonSchema)]
    fn check_json_schema(this: &Answers, json_schema: &str, has_patterns: bool) -> String;
    #[wasm_bindgen(method, js_name = checkScalarValue)]
    fn check_scalar_value(this: &Answers, scalar: &str, has_patterns: bool, value: &str) -> String;
    #[wasm_bindgen(method, js_name = matchPattern)]
    fn match_pattern(this: &Answers, pattern: &str, text: &str) -> String;
    #[wasm_bindgen(method, js_name = convertName)]
    fn convert_name(this: &Answers, name: &str) -> String;
    #[wasm_bindgen(method, js_name = siblingPlugins)]
    fn sibling_plugins(this: &Answers) -> Vec<String>;
    /// The text before a column and the text from it on, or nothing if the line is not known.
    #[wasm_bindgen(method, js_name = sourceLine)]
    fn source_line(this: &Answers, file: &str, line: u32, column: u32) -> Vec<String>;
}

#[derive(Serialize, Tsify)]
struct Reply<'a> {
    /// Absent if any diagnostic is an error.
    content: Option<String>,
    diagnostics: Vec<Reported<'a>>,
    /// The warnings and notices, in a screenful.
    summary: String,
}

#[derive(Serialize, Tsify)]
struct Reported<'a> {
    diagnostic: &'a Diagnostic,
    /// All of it, as it is shown to the user.
    text: String,
}

#[wasm_bindgen(unchecked_return_type = "Reply")]
pub fn generate(documents: &[u8], config: &str, answers: &Answers) -> Result<JsValue, JsError> {
    reserve(documents.len().saturating_mul(HEAP_PER_DOCUMENT_BYTE));
    let host = JsHost::new(answers);
    let generated = crate::generate(&Project {
        schema: &host,
        documents: &host.read(documents),
        config: &serde_json::from_str(config)?,
        host: &host,
    });
    host.reply(generated.content, &generated.diagnostics)
}

/// Gives nothing for text that the engine does not read itself. `answers` is asked nothing of the schema.
#[wasm_bindgen(js_name = generateFromText, unchecked_return_type = "Reply | undefined")]
pub fn generate_from_text(sources: &[u8], config: &str, answers: &Answers) -> Result<JsValue, JsError> {
    reserve(sources.len().saturating_mul(HEAP_PER_TEXT_BYTE));
    let host = JsHost::new(answers);
    let TextSources { schema, is_sorted, documents, external_documents } = host.read(sources);
    let parse = |files: &[TextFile]| text::parse_documents(files.iter().map(|file| (&*file.name, &*file.text)));
    let (Ok(schema), Ok(mut documents), Ok(external)) =
        (text::parse_schema("schema", &schema), parse(&documents), parse(&external_documents))
    else {
        return Ok(JsValue::UNDEFINED);
    };
    documents.fragments.extend(external.fragments);
    let schema = if is_sorted { schema.sorted() } else { schema };
    let config = serde_json::from_str(config)?;
    let generated = crate::generate(&Project { schema: &schema, documents: &documents, config: &config, host: &host });
    crate::discard((schema, documents));
    host.reply(generated.content, &generated.diagnostics)
}

/// The allocator grows the memory page by page, and each step is a slow call into V8. This makes them one.
fn reserve(bytes: usize) {
    drop(black_box(Vec::<u8>::with_capacity(bytes.min(MAX_RESERVED))));
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum RootFieldsRequest {
    List(Patterns),
    Describe(Vec<RootField>),
    Starters(Vec<RootField>),
    Project(RootField, Vec<Vec<String>>),
    /// A path, and the caller's scopes.
    Look(RootField, Vec<String>, Vec<String>),
}

/// The reply's content is JSON text.
#[wasm_bindgen(js_name = rootFields, unchecked_return_type = "Reply")]
pub fn root_fields(request: &str, config: &str, answers: &Answers) -> Result<JsValue, JsError> {
    fn as_json<T: Serialize>(Answer { value, diagnostics }: Answer<T>) -> Answer<String> {
        Answer { value: value.and_then(|value| serde_json::to_string(&value).ok()), diagnostics }
    }
    let host = JsHost::new(answers);
    let api = Api { schema: &host, config: &serde_json::from_str(config)?, host: &host };
    let answer = match serde_json::from_str(request)? {
        RootFieldsRequest::List(patterns) => as_json(api.list(&patterns)),
        RootFieldsRequest::Describe(fields) => api.describe(&fields),
        RootFieldsRequest::Starters(fields) => as_json(api.starters(&fields)),
        RootFieldsRequest::Project(field, paths) => as_json(api.project(&field, &paths)),
        RootFieldsRequest::Look(field, path, scopes) => as_json(api.look(&field, &path, &scopes)),
    };
    host.reply(answer.value, &answer.diagnostics)
}

/// The reply's content is JSON text.
#[wasm_bindgen(unchecked_return_type = "Reply")]
pub fn watch(documents: &[u8], config: &str, answers: &Answers) -> Result<JsValue, JsError> {
    let host = JsHost::new(answers);
    let documents = host.read(documents);
    let answer = Api { schema: &host, config: &serde_json::from_str(config)?, host: &host }.watch(&documents);
    host.reply(answer.value, &answer.diagnostics)
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
enum Comparison {
    #[serde(rename_all = "camelCase")]
    Compared { output: String, is_breaking: bool },
    /// `file` is 0 for the old contract, and 1 for the new one.
    Unreadable {
        #[tsify(type = "0 | 1")]
        file: u8,
        reason: String,
    },
}

#[wasm_bindgen(unchecked_return_type = "Comparison")]
pub fn diff(
    old: &str,
    new: &str,
    #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
) -> Result<JsValue, JsError> {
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

struct JsHost<'a> {
    answers: &'a Answers,
    texts: RefCell<Texts>,
}

impl<'a> JsHost<'a> {
    fn new(answers: &'a Answers) -> Self {
        Self { answers, texts: RefCell::default() }
    }

    fn read<T: Read>(&self, message: &[u8]) -> T {
        self.texts.borrow_mut().read(message)
    }

    fn reply(&self, content: Option<String>, diagnostics: &[Diagnostic]) -> Result<JsValue, JsError> {
        let diagnostics = diagnostics.iter().map(|diagnostic| Reported { diagnostic, text: self.render(diagnostic) });
        let diagnostics: Vec<Reported> = diagnostics.collect();
        let summary = summarize(&Vec::from_iter(diagnostics.iter().map(|it| (it.diagnostic, &*it.text))));
        Ok(serde_wasm_bindgen::to_value(&Reply { content, diagnostics, summary })?)
    }

    fn render(&self, diagnostic: &Diagnostic) -> String {
        // A finding is never printed.
        if diagnostic.severity == Severity::Finding {
            return diagnostic.to_string();
        }
        diagnostic.render(|file, line, column| {
            let [before, after] = self.answers.source_line(file, line, column).try_into().ok()?;
            Some(SourceLine { before, after })
        })
    }
}

impl SchemaSource for JsHost<'_> {
    fn root_type(&self, operation_type: OperationType) -> Option<Name> {
        self.read(&self.answers.root_type(operation_type.keyword()))
    }

    fn type_definition(&self, name: &str) -> Option<TypeDefinition> {
        self.read(&self.answers.type_definition(name))
    }

    fn field_definition(&self, type_name: &str, field_name: &str) -> Option<FieldDefinition> {
        self.field_definitions(type_name, &[field_name]).pop()?
    }

    fn field_definitions(&self, type_name: &str, field_names: &[&str]) -> Vec<Option<FieldDefinition>> {
        self.read(&self.answers.field_definitions(type_name, &field_names.join(" ")))
    }

    fn type_names(&self) -> Vec<Name> {
        self.read(&self.answers.type_names())
    }

    fn field_names(&self, type_name: &str) -> Vec<Name> {
        self.read(&self.answers.field_names(type_name))
    }

    fn directive_definition(&self, name: &str) -> Option<DirectiveDefinition> {
        self.read(&self.answers.directive_definition(name))
    }

    fn directive_names(&self) -> Vec<Name> {
        self.read(&self.answers.directive_names())
    }

    fn readable_types(&self) -> Vec<Name> {
        self.read(&self.answers.readable_types())
    }
}

impl Host for JsHost<'_> {
    fn zod_to_json_schema(&self, expression: &str) -> Result<Value, String> {
        parsed_reply(&self.answers.zod_to_json_schema(expression))
    }

    fn check_json_schema(&self, json_schema: &Value) -> Result<(), String> {
        parsed_reply(&self.answers.check_json_schema(&json_schema.to_string(), has_patterns(json_schema)))
    }

    fn check_scalar_value(&self, zod: Option<&str>, json_schema: &Value, value: &Value) -> Result<(), String> {
        let scalar = zod.map_or_else(|| json_schema.clone(), Value::from);
        parsed_reply(&self.answers.check_scalar_value(
            &scalar.to_string(),
            has_patterns(json_schema),
            &value.to_string(),
        ))
    }

    fn match_pattern(&self, pattern: &str, text: &str) -> Result<bool, String> {
        parsed_reply(&self.answers.match_pattern(pattern, text))
    }

    fn convert_name(&self, name: &str) -> Result<String, String> {
        parsed_reply(&self.answers.convert_name(name))
    }

    fn sibling_plugins(&self) -> Vec<String> {
        self.answers.sibling_plugins()
    }
}

fn parsed_reply<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())?
}
