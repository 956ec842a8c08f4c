//! The plugin's config, checked once.

pub mod declared;
mod export_names;
mod permissions;
mod placeholders;
pub mod python;
mod reader;
pub mod scalars;
mod tool;
mod variable;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::Value;

use self::declared::{CLIENT_PROFILES, DOCUMENT_MODES, EMITS, FINDINGS, INCLUDES, NAMING, PLUGIN};
pub use self::export_names::{Affixes, ExportNames, OperationSuffix};
pub use self::reader::{Located, Setting};
use self::scalars::ScalarMapping;
pub use self::tool::ToolSettings;
pub use self::variable::VariableSettings;
use crate::ast::{Name, Text};
use crate::diagnostic::{Diagnostics, Kind};
use crate::host::Host;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Emit {
    #[default]
    TypeScript,
    Manifest,
    Pydantic,
    Contract,
    Report,
    PersistedDocuments,
    ApolloManifest,
    DataSpacePermissions,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ClientProfile {
    #[default]
    Default,
    OpenAiStrict,
    Gemini,
}

/// Codex strips descriptions and references from an input schema that passes 5,000 bytes as it counts them.
const DEFAULT_BUDGET: usize = 4600;
/// What it takes to say, in any profile, that nothing is shown.
const LEAST_BUDGET: u64 = 512;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Include {
    #[default]
    All,
    Marked,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DocumentMode {
    #[default]
    String,
    Node,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Naming {
    #[default]
    PascalCase,
    Keep,
    /// A function, which only the host can call.
    Host,
}

pub struct Options {
    pub emit: Emit,
    pub include: Include,
    pub tools: IndexMap<Name, ToolSettings>,
    pub errors_at: Option<Vec<Located>>,
    pub applied_when: Option<Vec<Located>>,
    pub projection: bool,
    pub view: bool,
    pub scalars: BTreeMap<Name, ScalarMapping>,
    pub python_scalars: BTreeMap<Name, Text>,
    pub descriptions: IndexMap<String, Text>,
    pub future_proof: bool,
    pub naming: Naming,
    pub export_names: ExportNames,
    pub immutable_types: bool,
    /// Whether a custom scalar that has no entry in `scalars` is an error.
    pub strict_scalars: bool,
    pub document_mode: DocumentMode,
    pub input_schema_budget: Option<usize>,
    pub describe_output: bool,
    pub output_schema: bool,
    pub client_profile: ClientProfile,
    pub fail_on: Vec<Kind>,
}

impl Options {
    pub fn read(config: &Value, host: &dyn Host, diagnostics: &mut Diagnostics) -> Self {
        let config = Setting::config(config);
        warn_of_misspelt_keys(&config, diagnostics);
        let mut entries = |key| config.get(key).map(|it| it.entries(diagnostics)).unwrap_or_default();
        let (tools, descriptions) = (entries("tools"), entries("descriptions"));
        let emit = read_choice(&config, "emit", EMITS, diagnostics);
        let client_profile = read_choice(&config, "clientProfile", CLIENT_PROFILES, diagnostics);
        Self {
            emit,
            client_profile,
            input_schema_budget: config
                .get("inputSchemaBudget")
                .map_or(Some(DEFAULT_BUDGET), |it| read_budget(&it, diagnostics)),
            describe_output: read_flag(&config, "describeOutput", diagnostics),
            // A contract records what a result promises even if clients are not told.
            output_schema: read_output_schema(&config, client_profile, diagnostics) || emit == Emit::Contract,
            fail_on: config.get("failOn").map(|it| read_findings(&it, diagnostics)).unwrap_or_default(),
            include: read_choice(&config, "include", INCLUDES, diagnostics),
            tools: tools.iter().map(|(name, it)| ((*name).into(), ToolSettings::read(it, diagnostics))).collect(),
            applied_when: config.get("appliedWhen").map(|it| it.texts(diagnostics)),
            errors_at: config.get("errorsAt").map(|it| it.texts(diagnostics)),
            projection: read_flag(&config, "projection", diagnostics),
            view: read_flag(&config, "view", diagnostics),
            scalars: scalars::read(&config, emit, host, diagnostics),
            python_scalars: python::read_types(&config, diagnostics),
            descriptions: descriptions
                .iter()
                .filter_map(|(key, it)| Some(((*key).into(), it.text(diagnostics)?)))
                .collect(),
            future_proof: read_flag(&config, "futureProof", diagnostics),
            naming: config.get("namingConvention").map(|it| read_naming(&it, host, diagnostics)).unwrap_or_default(),
            export_names: ExportNames::read(&config, diagnostics),
            immutable_types: read_flag(&config, "immutableTypes", diagnostics),
            // As a string, `scalars` names a module that has a type for every scalar.
            strict_scalars: read_flag(&config, "strictScalars", diagnostics) && !config.value["scalars"].is_string(),
            document_mode: read_choice(&config, "documentMode", DOCUMENT_MODES, diagnostics),
        }
    }
}

fn read_flag(config: &Setting, key: &str, diagnostics: &mut Diagnostics) -> bool {
    config.get(key).and_then(|setting| setting.flag(diagnostics)).unwrap_or_default()
}

fn read_budget(setting: &Setting, diagnostics: &mut Diagnostics) -> Option<usize> {
    if *setting.value == false {
        return None;
    }
    let bytes = setting.value.as_u64().filter(|bytes| *bytes >= LEAST_BUDGET).map(|bytes| bytes.min(1 << 30) as usize);
    setting.expect(bytes, &format!("a number of bytes from {LEAST_BUDGET} up, or false"), diagnostics)
}

fn read_findings(setting: &Setting, diagnostics: &mut Diagnostics) -> Vec<Kind> {
    setting.items().iter().filter_map(|it| it.choice(FINDINGS, diagnostics)).collect()
}

/// Gemini refuses the `$defs` that output schemas are made of.
fn read_output_schema(config: &Setting, profile: ClientProfile, diagnostics: &mut Diagnostics) -> bool {
    let Some(setting) = config.get("outputSchema") else { return profile != ClientProfile::Gemini };
    let is_wanted = setting.flag(diagnostics).unwrap_or_default();
    if is_wanted && profile == ClientProfile::Gemini {
        setting.report(
            "the `gemini` profile lists no output schemas",
            "remove this option; results are still checked",
            diagnostics,
        );
    }
    is_wanted
}

fn read_choice<T: Copy + Default>(
    config: &Setting,
    key: &str,
    choices: &[(&str, T)],
    diagnostics: &mut Diagnostics,
) -> T {
    config.get(key).and_then(|it| it.choice(choices, diagnostics)).unwrap_or_default()
}

/// Other plugins' keys reach this one too, so only a near miss is worth a word.
fn warn_of_misspelt_keys(config: &Setting, diagnostics: &mut Diagnostics) {
    for key in config.value.as_object().into_iter().flat_map(|map| map.keys()) {
        let is_near = |known: &&&str| strsim::osa_distance(&key.to_lowercase(), &known.to_lowercase()) <= 1;
        if !PLUGIN.contains(&key.as_str())
            && let (Some(known), Some(setting)) = (PLUGIN.iter().find(is_near), config.get(key))
        {
            let message = format!("`{key}` is not an option of this plugin");
            diagnostics.report(Kind::UnknownOption, setting.origin(), message, format!("did you mean `{known}`?"));
        }
    }
}

fn read_naming(setting: &Setting, host: &dyn Host, diagnostics: &mut Diagnostics) -> Naming {
    let mut transforms_underscores = false;
    let mut type_names = Some(setting.clone());
    if setting.value.is_object() {
        setting.allow_keys(NAMING, diagnostics);
        type_names = setting.get("typeNames");
        let is_asked = setting.get("transformUnderscore").and_then(|it| it.flag(diagnostics)) == Some(true);
        transforms_underscores = is_asked || type_names.is_some();
    }
    match type_names.as_ref().map(|it| it.text(diagnostics).unwrap_or_else(|| "keep".into())).as_deref() {
        Some("keep") => Naming::Keep,
        None | Some("change-case-all#pascalCase") if !transforms_underscores => Naming::PascalCase,
        _ => match host.convert_name("name") {
            Ok(_) => Naming::Host,
            Err(reason) => {
                setting.report(reason, "give `keep`, or a function as in `change-case-all#camelCase`", diagnostics);
                Naming::Keep
            }
        },
    }
}
