// The exports, options and values that a release's user docs show. It is only type-checked: a lost name fails here.
// Types are reached through the functions that take them, since a type's name is no promise unless the docs show it.
import type { McpPluginConfig } from 'graphql-codegen-mcp';
import type * as agents from 'graphql-codegen-mcp/agents';
import type * as explore from 'graphql-codegen-mcp/explore';
import type * as runtime from 'graphql-codegen-mcp/runtime';
import type * as server from 'graphql-codegen-mcp/server';

type KeyOf<T> = T extends unknown ? keyof T : never;
/** A key's type, in whichever members of a union have it. */
type At<T, Key extends KeyOf<T>> = T extends unknown ? NonNullable<T[Key & keyof T]> : never;
type Item<T> = T extends readonly (infer Member)[] ? Member : never;
type Argument<F, Index extends number> = F extends (...args: infer Args) => unknown ? NonNullable<Args[Index]> : never;

/** Each argument is a key of the type. */
declare function keys<T>(...names: KeyOf<T>[]): void;
/** Each argument is a value of the type. */
declare function values<T>(...given: T[]): void;

// 0.1.0: the plugin

type Config = McpPluginConfig;
keys<Config>('emit', 'include', 'tools', 'errorsAt', 'scalarSchemas', 'pythonScalars', 'scalars', 'descriptions');
keys<Config>('futureProof', 'namingConvention', 'documentMode', 'inputSchemaBudget', 'describeOutput');
keys<Config>('outputSchema', 'clientProfile', 'failOn');
values<Config['emit']>('typescript', 'pydantic', 'contract', 'report');
values<Config['emit']>('persisted-documents', 'apollo-manifest', 'dataspace-permissions');
values<Config['include']>('all', 'marked');
values<Config['documentMode']>('string', 'documentNode');
values<Config['clientProfile']>('default', 'openai-strict', 'gemini');
values<Config['failOn']>(
  ['cut-input', 'deprecated-field', 'no-description', 'profile-loss', 'same-description', 'skipped-tool'],
  ['too-many-tools', 'unknown-directive', 'unmapped-scalar', 'unused-variable', 'unwatched-errors'],
);

type ToolSettings = At<At<Config, 'tools'>, string>;
keys<Config>('projection', 'typesPrefix', 'typesSuffix', 'enumPrefix', 'enumSuffix');
keys<Config>('omitOperationSuffix', 'dedupeOperationSuffix', 'immutableTypes', 'strictScalars');
keys<ToolSettings>('projection');
keys<ToolSettings>('name', 'title', 'description', 'annotations', 'meta', 'exclude', 'scopes', 'errorsAt');
keys<ToolSettings>('checkSelects', 'pathConditions', 'variables', 'examples');
keys<At<ToolSettings, 'annotations'>>('title', 'readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint');
keys<Item<At<ToolSettings, 'checkSelects'>>>('conditionValue', 'typeName', 'description');
keys<Item<At<ToolSettings, 'pathConditions'>>>('path', 'cond', 'description');

type VariableSettings = At<At<ToolSettings, 'variables'>, string>;
keys<VariableSettings>('description', 'from', 'value', 'minimum', 'maximum');
keys<VariableSettings>('nullable', 'enum', 'pattern', 'minLength', 'maxLength', 'maxItems', 'fields');
keys<At<VariableSettings, 'from'>>('claim', 'header');

// 0.1.0: /runtime

keys<typeof runtime>('createRuntime', 'OperationError', 'isOperationError', 'partialErrors', 'contextFromSdk');
keys<typeof runtime>('observeTool', 'successResult', 'errorResult');
keys<ReturnType<typeof runtime.createRuntime>>('defaultMcpHandler', 'execute', 'callTool', 'allows', 'allowsMutation');
keys<runtime.CallContext>('caller', 'signal', 'meta', 'requestId');
keys<runtime.Caller>('headers', 'token', 'claims', 'scopes', 'clientId');
keys<runtime.ToolDefinition>('name', 'document', 'config', 'readArguments', 'inputSchemaObject', 'outputSchemaObject');
keys<runtime.ToolDefinition>('inputJsonSchema', 'outputJsonSchema', 'wholeInputJsonSchema');
keys<runtime.ToolDefinition['document']>('operation');

type RuntimeOptions = Argument<typeof runtime.createRuntime, 0>;
type ServeOptions = Argument<typeof server.serve, 0>;
type HandlerOptions = Argument<typeof server.createHandler, 0>;
type Group = Item<At<ServeOptions, 'groups'>>;

type RuntimeKey = KeyOf<RuntimeOptions> & KeyOf<ServeOptions> & KeyOf<HandlerOptions> & KeyOf<Group>;
values<RuntimeKey>('endpoint', 'headers', 'forwardHeaders', 'mutations', 'timeoutMs', 'maxResponseBytes');
values<RuntimeKey>('maxResultBytes', 'persistedDocuments', 'retries', 'partialData', 'audit', 'fetch');
values<RuntimeKey>('maxConcurrency');
values<RuntimeKey>('ignoreArguments');
values<RuntimeKey>('schema', 'context', 'graphql');
keys<typeof server>('toNodeHandler');
values<RuntimeOptions['mutations']>('allow', 'deny', ['AddBook']);
values<RuntimeOptions['persistedDocuments']>(false, 'apq', 'documentId');

type Kind = runtime.OperationError['kind'];
keys<runtime.OperationError>('kind', 'status', 'problems', 'graphqlErrors');
values<Kind>('unsupported', 'denied', 'scope', 'arguments', 'binding', 'credentials', 'timeout', 'cancelled');
values<Kind>('network', 'size', 'graphql', 'http', 'response', 'rejected', 'result');

type AuditRecord = Argument<At<RuntimeOptions, 'audit'>, 0>;
keys<AuditRecord>('time', 'tool', 'outcome', 'durationMs', 'subject', 'clientId', 'traceId');
keys<AuditRecord>('write', 'confirmedBy', 'arguments');
values<AuditRecord['write']>('applied', 'refused', 'unknown');
values<AuditRecord['outcome']>('ok', 'partial', 'error', 'rejected');

// 0.1.0: /server

type ServerKey = KeyOf<ServeOptions> & KeyOf<HandlerOptions>;
values<ServerKey>('tools', 'groups', 'prefix', 'name', 'version', 'instructions', 'register', 'discovery', 'pageSize');
values<ServerKey>('confirm', 'confirmSecret', 'auth', 'upstreamAuth', 'listOutOfScope');
values<ServerKey>('path', 'healthPath', 'allowedHosts', 'allowedOrigins', 'maxRequestBytes');
keys<ServeOptions>('port', 'host', 'allowUnauthenticated', 'drainDelayMs', 'drainTimeoutMs');
keys<Group>('tools', 'prefix', 'confirm', 'upstreamAuth');
keys<Awaited<ReturnType<typeof server.serve>>>('url', 'close');
values<ServerKey>('embed');
values<ServerKey>('rateLimit', 'store', 'auditArguments');
values<At<ServeOptions, 'rateLimit'>>(false, { calls: 1, windowMs: 1 });
keys<server.Store>('increment');
keys<server.CheckedCall>('tool', 'args', 'caller', 'mutates');
values<At<ServeOptions, 'discovery'>>('list', 'search');
values<At<ServeOptions, 'allowedHosts'>>('any', ['mcp.example']);

type Auth = At<ServeOptions, 'auth'>;
keys<Auth>('issuer', 'resource', 'audience', 'jwksUri', 'requiredScopes', 'algorithms', 'clockToleranceMs');
keys<Auth>('keysCooldownMs', 'keysMaxAgeMs', 'timeoutMs');
keys<Auth>('issuers', 'verify', 'audienceClaim', 'scopePrefix', 'roleClaims', 'scopeHierarchy');
values<At<Auth, 'algorithms'>>(
  ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512'],
  ['ES256', 'ES384', 'ES512', 'EdDSA', 'Ed25519'],
);

type UpstreamAuth = At<ServeOptions, 'upstreamAuth'>;
keys<UpstreamAuth>('type', 'issuer', 'tokenEndpoint', 'clientId', 'clientSecret', 'clientAuthentication');
keys<UpstreamAuth>('audience', 'resource', 'scopes', 'maxCachedTokens', 'timeoutMs');
values<UpstreamAuth['type']>('passthrough', 'client-credentials', 'token-exchange', 'on-behalf-of');
values<At<UpstreamAuth, 'clientAuthentication'>>('client_secret_basic', 'client_secret_post');

type OwnTool = Argument<typeof server.defineTool, 0>;
keys<OwnTool>('name', 'title', 'description', 'inputSchema', 'outputSchema', 'annotations', 'meta', 'mutates');
keys<OwnTool>('scopes', 'handler');
keys<Argument<OwnTool['handler'], 1>>('execute', 'caller', 'signal');

// 0.1.0: /explore

type IntrospectOptions = Argument<typeof explore.introspect, 1>;
type FromSchemaOptions = Argument<typeof explore.toolsFromSchema, 1>;
type FromUrlOptions = Argument<typeof explore.toolsFromUrl, 1>;

values<KeyOf<IntrospectOptions> & KeyOf<FromUrlOptions>>('schemaHeaders', 'timeoutMs', 'maxResponseBytes');
type RootFieldKey = KeyOf<FromSchemaOptions> & KeyOf<FromUrlOptions>;
values<RootFieldKey>('include', 'exclude', 'scalarSchemas', 'inputSchemaBudget', 'clientProfile', 'onNotice');
keys<Argument<typeof explore.explorerTools, 1>>('record');
keys<Item<ReturnType<typeof explore.explorerTools>>>('name', 'config');

type RootFieldTool = Item<ReturnType<typeof explore.toolsFromSchema>>;
keys<RootFieldTool>('name', 'config', 'document', 'rootField');
keys<RootFieldTool['rootField']>('operationType', 'name', 'type');

// 0.2.0: /agents

type AgentOptions = Argument<typeof agents.aiSdkTools, 0>;

keys<typeof agents>('aiSdkTools', 'openAiAgentsTools', 'langChainTools');
keys<AgentOptions>('tools', 'endpoint', 'mutations', 'confirm');

// 0.2.0: the other entries

keys<runtime.OperationError>('effect', 'data');
values<runtime.OperationError['effect']>('none', 'unknown', 'applied');
values<Kind>('busy');
keys<AuditRecord>('issuer');
values<AuditRecord['outcome']>('unknown');
values<ServerKey>('scripts');
keys<Group>('register');
