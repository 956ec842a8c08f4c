// The text of a new project. Users' text enters it only as JSON, which YAML and TypeScript both read as data.
import type { RootFieldTool } from '../../explore/index.js';
import type { MutationPolicy } from '../../runtime/index.js';
import { ENDPOINT_VARIABLE } from '../options.js';
import type { ScalarSchemas } from '../scalars.js';
import type { Connection } from './connection.js';
import { quote } from './shell.js';

/** With `.mts`, they are ES modules whatever an existing package.json says. */
export const FILES = {
  schema: 'schema.graphql',
  operations: 'operations',
  config: 'codegen.yml',
  server: 'server.mts',
  client: 'call.mts',
  generated: 'tools.mts',
  serverFile: 'mcp.yml',
} as const;

export const NEW_PLACE = { folder: `${FILES.operations}`, extension: '.graphql' };

export interface Project {
  /** Whether the server is a TypeScript program, or else `start`. */
  hasCode: boolean;
  tools: RootFieldTool[];
  hasQueryType: boolean;
  connection: Connection;
  scalarSchemas: ScalarSchemas;
  mutations: MutationPolicy;
}

/** Contents by relative path. */
export type Files = Record<string, string>;

export function projectFiles(project: Project): Files {
  const operations = operationFiles(project.tools.map(({ name, document }) => [name, `${document}`]));
  if (!project.hasCode) return { ...operations, [FILES.serverFile]: serverFile(project) };
  return {
    ...operations,
    [FILES.config]: codegenConfig(project),
    [FILES.server]: server(project),
    [FILES.client]: CLIENT,
  };
}

/** Takes each operation's name and text. `existing` are the files that the folder has. */
export function operationFiles(operations: [string, string][], place = NEW_PLACE, existing: string[] = []): Files {
  // Names that differ only in case are one file on macOS and Windows.
  const claim = freeNames(existing, (file) => file.toLowerCase());
  const fileOf = (name: string): string => claim((number) => `${name}${number && `.${number}`}${place.extension}`);
  return Object.fromEntries(operations.map(([name, text]) => [`${place.folder}/${fileOf(name)}`, `${text}\n`]));
}

/** Gives a function that takes the first name that is free, without a number or with one from 2. */
export function freeNames(names: string[], keyOf: (name: string) => string) {
  const taken = new Set(names.map(keyOf));
  return (numbered: (number: string) => string): string => {
    let name = numbered('');
    for (let number = 2; taken.has(keyOf(name)); number++) name = numbered(`${number}`);
    taken.add(keyOf(name));
    return name;
  };
}

const WITHOUT_QUERY_TYPE = `# Otherwise codegen refuses a schema that has no Query type.
config: { assumeValid: true }
`;

function codegenConfig({ scalarSchemas, hasQueryType }: Project): string {
  // The host would replace `${x}` with an environment variable, before it parses the YAML.
  const yaml = (value: unknown): string => JSON.stringify(value).replaceAll('${', '\\u0024{');
  const scalars = Object.entries(scalarSchemas).map(([name, schema]) => `\n        ${yaml(name)}: ${yaml(schema)}`);
  return `schema: ${FILES.schema}
documents: ${FILES.operations}/*.graphql
${hasQueryType ? '' : WITHOUT_QUERY_TYPE}generates:
  ${FILES.generated}:
    plugins: [graphql-codegen-mcp]
    config:
      # A Zod expression or a JSON Schema for each custom scalar, such as DateTime: "z.iso.datetime()"
      scalarSchemas:${scalars.join('') || ' {}'}
`;
}

function server({ connection: { endpoint, headers }, mutations }: Project): string {
  const url = endpoint ? `process.env.${ENDPOINT_VARIABLE} ?? ${literal(endpoint)}` : required(ENDPOINT_VARIABLE);
  const entries = headers.map(([name, variable]) => `    ${literal(name)}: ${required(variable)},\n`);
  return `import { serve } from "graphql-codegen-mcp/server";
import { allMcpTools } from "./tools.mjs";
${endpoint && headers.length === 0 ? '' : READ_VARIABLE}
// It speaks on stdio. Add \`port\` to serve HTTP.
await serve({
  tools: allMcpTools,
  endpoint: ${url},
${entries.length > 0 ? `  headers: {\n${entries.join('')}  },\n` : ''}\
  // "deny", "allow", or the names of the tools that may change data.
  mutations: ${policyOf(mutations)},
});
`;
}

function serverFile({ connection: { endpoint, headers }, scalarSchemas, mutations }: Project): string {
  const variable = (name: string, fallback?: string): string =>
    literal(`\${${name}${fallback ? `:-${fallback}` : ''}}`);
  const scalars = Object.entries(scalarSchemas).map(([name, it]) => `\n    ${literal(name)}: ${JSON.stringify(it)}`);
  const entries = headers.map(([name, from]) => `    ${literal(name)}: ${variable(from)}\n`);
  return `# yaml-language-server: $schema=node_modules/graphql-codegen-mcp/mcp.schema.json
schema: ${FILES.schema}
documents: ${FILES.operations}/*.graphql
config:
  # A JSON Schema for each custom scalar, such as DateTime: { type: string, format: date-time }
  scalarSchemas:${scalars.join('') || ' {}'}
server:
  endpoint: ${variable(ENDPOINT_VARIABLE, endpoint)}
${entries.length > 0 ? `  headers:\n${entries.join('')}` : ''}\
  # "deny", "allow", or the names of the tools that may change data.
  mutations: ${policyOf(mutations)}
  # It speaks on stdio. With a port, it serves HTTP.
  # port: 3000
`;
}

function policyOf(mutations: MutationPolicy): string {
  return typeof mutations === 'string' ? literal(mutations) : `[${mutations.map(literal).join(', ')}]`;
}

const literal = (text: string): string => JSON.stringify(text);

const required = (variable: string): string => `env(${literal(variable)})`;

const READ_VARIABLE = `
function env(name: string): string {
  const value = process.env[name];
  if (value) return value;
  console.error(\`Set the environment variable \${name}.\`);
  process.exit(2);
}
`;

const CLIENT = `// Tries the server as an MCP client would.
//   npx tsx ${FILES.client}                        lists the tools
//   npx tsx ${FILES.client} TOOL ${quote('{"key":"value"}')}  calls one
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [name, json = "{}"] = process.argv.slice(2);
const client = new Client({ name: "call", version: "1.0.0" });
const transport = new StdioClientTransport({
  command: process.execPath,
  args: ["--import", "tsx", "${FILES.server}"],
  cwd: fileURLToPath(new URL(".", import.meta.url)),
  env: process.env as Record<string, string>,
});

try {
  await client.connect(transport);
  if (name) {
    const { content, isError } = await client.callTool({ name, arguments: JSON.parse(json) });
    for (const part of content) if (part.type === "text") console.log(part.text);
    process.exitCode = isError ? 1 : 0;
  } else {
    for (const tool of (await client.listTools()).tools) console.log(tool.name);
  }
} catch (error) {
  console.error(String(error));
  process.exitCode = 2;
} finally {
  await client.close();
}
`;
