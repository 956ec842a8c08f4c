//! The keys and the choices of the config. Each is written once, for the readers and for the types of `codegen.ts`.

use super::{ClientProfile, DocumentMode, Emit, Include};
use crate::diagnostic::Kind;

/// A key has its TypeScript type. `$never` matches nothing: it only lets a `?` be written out again.
macro_rules! declare {
    (
        $(keys $keys:ident as $interface:ident {
            $($(#[doc = $doc:literal])* $key:ident $(? $($never:lifetime)?)? : $type:literal,)*
        })*
        $(choices $choices:ident: $enum:ident as $union:ident { $($word:literal => $choice:path,)* })*
        types { $($alias:literal,)* }
    ) => {
        $(pub const $keys: &[&str] = &[$(stringify!($key)),*];)*
        $(pub const $choices: &[(&str, $enum)] = &[$(($word, $choice)),*];)*

        #[cfg(all(feature = "npm", target_arch = "wasm32"))]
        #[allow(dead_code, reason = "only wasm-bindgen reads it")]
        pub const TYPESCRIPT: &str = concat!(
            $(
                "export interface ", stringify!($interface), " {\n",
                $("  /**", $($doc,)* " */\n  ", stringify!($key), $("?", $($never,)?)? ": ", $type, ";\n",)*
                "}\n",
            )*
            $("export type ", stringify!($union), " =", $(" | '", $word, "'",)* ";\n",)*
            $($alias, "\n",)*
        );
    };
}

declare! {
    keys PLUGIN as McpPluginConfig {
        /// What to write.
        emit?: "Emit",
        /// `marked` keeps only the operations that have `@mcpTool` or an entry in `tools`, and what they reach.
        include?: "Include",
        /// Settings for each tool, by the name of its operation.
        tools?: "Record<string, ToolOptions | null>",
        /// More places where any tool's result tells of a refusal, such as `*.problems`. `[]` turns off those that are
        /// derived.
        errorsAt?: "string | string[]",
        /// What shows that a write was applied, such as `*.affected_rows`, for each write that has it. `[]` takes any
        /// answer that no rule refuses.
        appliedWhen?: "string | string[]",
        /// How each custom scalar travels as JSON.
        scalarSchemas?: "Record<string, ScalarSchema | ScalarSchemas>",
        /// graphql-codegen's own option. It counts where it names a primitive.
        scalars?: "string | Record<string, string | { input: string; output: string }>",
        /// Under `emit: pydantic`, the Python type of each custom scalar, such as `datetime.datetime`.
        pythonScalars?: "Record<string, string>",
        /// Replaces descriptions, by `Type`, `Type.field` or `Enum.VALUE`.
        descriptions?: "Record<string, string>",
        /// Accepts enum values and union members in results that the schema does not have yet.
        futureProof?: "boolean",
        /// graphql-codegen's own option. It changes the names of exports, never of tools.
        namingConvention?: "NamingFunction | NamingConvention",
        /// graphql-codegen's own option. It goes before the name of each type and its schema.
        typesPrefix?: "string",
        /// graphql-codegen's own option. It goes after the name of each type and each document.
        typesSuffix?: "string",
        /// graphql-codegen's own option. `false` keeps `typesPrefix` off enums.
        enumPrefix?: "boolean",
        /// graphql-codegen's own option. `false` keeps `typesSuffix` off enums.
        enumSuffix?: "boolean",
        /// graphql-codegen's own option. It leaves `Query`, `Mutation`, `Subscription` and `Fragment` out of names.
        omitOperationSuffix?: "boolean",
        /// graphql-codegen's own option. It does the same where a name already ends with that word.
        dedupeOperationSuffix?: "boolean",
        /// graphql-codegen's own option. It makes fields and lists `readonly`.
        immutableTypes?: "boolean",
        /// graphql-codegen's own option. A custom scalar in use must be in `scalars` or `scalarSchemas`.
        strictScalars?: "boolean",
        /// Whether a document is a string or a `TypedDocumentNode`.
        documentMode?: "DocumentMode",
        /// The most bytes of JSON that a tool's input schema may take, or `false` for no limit.
        inputSchemaBudget?: "number | false",
        /// Gives each tool an optional `fields` argument, with which a model picks among the selected fields.
        projection?: "boolean",
        /// Shows each tool's result in the built-in view, in clients that have MCP Apps.
        view?: "boolean",
        /// Gives output schemas their descriptions.
        describeOutput?: "boolean",
        /// `false` leaves output schemas out of the list. Results are still checked.
        outputSchema?: "boolean",
        /// Rewrites what is advertised to what one client takes.
        clientProfile?: "ClientProfile",
        /// The warnings and findings that should fail generation.
        failOn?: "Finding | Finding[]",
    }
    keys NAMING as NamingConvention {
        typeNames?: "NamingFunction",
        enumValues?: "NamingFunction",
        transformUnderscore?: "boolean",
    }
    keys DIRECTIONS as ScalarSchemas {
        input?: "ScalarSchema",
        output?: "ScalarSchema",
    }
    keys TOOL as ToolOptions {
        name?: "string",
        title?: "string",
        description?: "string",
        /// Hints for clients. They never grant a permission.
        annotations?: "Annotations",
        /// The tool's `_meta`.
        meta?: "Record<string, unknown>",
        /// Keeps the operation's types and document, but lists no tool.
        exclude?: "boolean",
        /// OAuth scopes, all of which a caller needs. An entry with `anyOf` is met by any one of its scopes.
        scopes?: "string | ScopeChoice | (string | ScopeChoice)[]",
        /// Lets a caller with no token list and call the tool.
        public?: "boolean",
        /// Replaces the server's `timeoutMs` for this tool.
        timeoutMs?: "number",
        /// `true` for the built-in view, or the path of your own HTML file. It replaces the `view` for all tools.
        view?: "boolean | string",
        /// Replaces the `errorsAt` for all tools. `[]` turns off the rules that are derived, too.
        errorsAt?: "string | string[]",
        /// Replaces the `appliedWhen` for all tools, and leaves none of this tool's writes unconfirmed.
        appliedWhen?: "string | string[]",
        /// Replaces the `projection` for all tools.
        projection?: "boolean",
        /// DataSpace's rules for whether the operation may run at all.
        checkSelects?: "CheckSelect[]",
        /// DataSpace's rules for which rows a path of the operation returns.
        pathConditions?: "PathCondition[]",
        /// By name, or by a path into an input object, such as `options.take`.
        variables?: "Record<string, VariableOptions | null>",
        /// Arguments of good calls. They are checked, and shown to the model in the description.
        examples?: "Record<string, unknown>[]",
    }
    keys ANNOTATIONS as Annotations {
        title?: "string",
        readOnlyHint?: "boolean",
        destructiveHint?: "boolean",
        idempotentHint?: "boolean",
        openWorldHint?: "boolean",
    }
    keys SCOPE_CHOICE as ScopeChoice {
        anyOf: "string[]",
    }
    keys CHECK_SELECT as CheckSelect {
        conditionValue: "string",
        typeName?: "string | null",
        description?: "string",
    }
    keys PATH_CONDITION as PathCondition {
        path: "string",
        cond: "string",
        description?: "string",
    }
    keys VARIABLE as VariableOptions {
        description?: "string",
        /// Fills the variable from the caller's token or request, and hides it from the model.
        from?: "{ claim: string } | { header: string }",
        /// Fixes the variable's value, and hides it from the model.
        value?: "unknown",
        /// Inclusive. It holds of an `Int`, a `Float`, or a custom scalar that is a number or decimal text.
        minimum?: "number",
        maximum?: "number",
        /// `false` refuses null, as `enum`, `minimum` and `maximum` do unless this is `true`. The key may still be left
        /// out.
        nullable?: "boolean",
        /// The only values that it takes.
        enum?: "(string | number)[]",
        /// A regular expression that must match somewhere in the text.
        pattern?: "string",
        /// In Unicode code points.
        minLength?: "number",
        maxLength?: "number",
        maxItems?: "number",
        /// A description and rules for the fields of an input object, by name or path.
        fields?: "Record<string, Omit<VariableOptions, 'from' | 'value'> | null>",
    }

    choices EMITS: Emit as Emit {
        "typescript" => Emit::TypeScript,
        "manifest" => Emit::Manifest,
        "pydantic" => Emit::Pydantic,
        "contract" => Emit::Contract,
        "report" => Emit::Report,
        "persisted-documents" => Emit::PersistedDocuments,
        "apollo-manifest" => Emit::ApolloManifest,
        "dataspace-permissions" => Emit::DataSpacePermissions,
    }
    choices INCLUDES: Include as Include {
        "all" => Include::All,
        "marked" => Include::Marked,
    }
    choices CLIENT_PROFILES: ClientProfile as ClientProfile {
        "default" => ClientProfile::Default,
        "openai-strict" => ClientProfile::OpenAiStrict,
        "gemini" => ClientProfile::Gemini,
    }
    // Codegen's other modes differ only in how they come by the AST, and a root config may set one for other plugins.
    choices DOCUMENT_MODES: DocumentMode as DocumentMode {
        "string" => DocumentMode::String,
        "documentNode" => DocumentMode::Node,
        "documentNodeImportFragments" => DocumentMode::Node,
        "graphQLTag" => DocumentMode::Node,
        "external" => DocumentMode::Node,
    }
    choices FINDINGS: Kind as Finding {
        "no-description" => Kind::NoDescription,
        "same-description" => Kind::SameDescription,
        "unmapped-scalar" => Kind::UnmappedScalar,
        "deprecated-field" => Kind::DeprecatedField,
        "cut-input" => Kind::CutInput,
        "too-many-tools" => Kind::TooManyTools,
        "unwatched-errors" => Kind::UnwatchedErrors,
        "unwatched-member" => Kind::UnwatchedMember,
        "no-evidence" => Kind::NoEvidence,
        "profile-loss" => Kind::ProfileLoss,
        "skipped-tool" => Kind::SkippedTool,
        "unused-variable" => Kind::UnusedVariable,
        "unknown-directive" => Kind::UnknownDirective,
    }

    types {
        "/** A Zod expression, a JSON Schema, `file` for an upload, or `false` for a scalar that JSON cannot carry. */",
        "export type ScalarSchema = string | Record<string, unknown> | false;",
        "/** `keep`, `module#function`, or a function. */",
        "export type NamingFunction = string | ((name: string) => string);",
    }
}
