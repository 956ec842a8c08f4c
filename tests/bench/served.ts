// What the measured servers serve: compiled modules, and an API behind them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { transformSync } from 'esbuild';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { listenOnLoopback } from '../../examples/clinic/listen.js';
import { root } from '../../scripts/support/paths.js';
import { mockApi } from '../support/mock-api.js';
import { generation } from './codegen.js';
import type { Project } from './projects.js';

export interface Call {
  name: string;
  arguments: object;
}

/** Users ship JavaScript, so no TypeScript loader is timed. */
function compile(source: string, target: string): string {
  writeFileSync(target, transformSync(readFileSync(source, 'utf8'), { loader: 'ts', format: 'esm' }).code);
  return pathToFileURL(target).href;
}

export function compileClinic(scratch: string): string {
  return compile(join(root, 'examples/clinic/dataspace-graphql.ts'), join(scratch, 'clinic.mjs'));
}

export async function buildTools(
  scratch: string,
  project: Project,
): Promise<{ module: string; tools: ToolDefinition[] }> {
  const { module: source, runPlugins } = generation(scratch, project, 'ours', { validate: false });
  await runPlugins();
  const module = compile(source, source.replace(/\.ts$/, '.mjs'));
  return { module, tools: (await import(module)).allMcpTools };
}

export function queriesOf(tools: ToolDefinition[]): ToolDefinition[] {
  return tools.filter(({ document }) => document.operation.type === 'query');
}

/** A query of middling size that needs no arguments. */
export function middlingQuery(tools: ToolDefinition[]): ToolDefinition | undefined {
  const queries = queriesOf(tools).filter((it) => !it.inputJsonSchema.required);
  return queries.sort((a, b) => String(a.document).length - String(b.document).length)[queries.length >> 1];
}

export function mockAnswer(project: Project, tool: ToolDefinition): unknown {
  return mockApi(readFileSync(project.schema, 'utf8'))(String(tool.document), {}, 1);
}

/** An API that costs next to nothing, so that it cannot hide what the server costs. */
export function startCannedApi(data: unknown) {
  const body = JSON.stringify({ data });
  return listenOnLoopback((request, response) => {
    request.resume().on('end', () => response.setHeader('content-type', 'application/json').end(body));
  });
}
