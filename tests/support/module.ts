import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { transformSync } from 'esbuild';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';

export interface GeneratedModule {
  exports: Record<string, unknown>;
  tools: ToolDefinition[];
  toolNames: string[];
  /** Throws unless `allMcpTools` has a tool of this name. */
  tool(name: string): ToolDefinition;
}

/** Imports a generated TypeScript file. Node caches it, so import each path once. */
export async function importModule(file: string): Promise<GeneratedModule> {
  const compiled = file.replace(/\.ts$/, '.compiled.mjs');
  writeFileSync(compiled, transformSync(readFileSync(file, 'utf8'), { loader: 'ts', format: 'esm' }).code);
  const exports = await import(pathToFileURL(compiled).href);
  const tools: ToolDefinition[] = [...exports.allMcpTools];
  const toolNames = tools.map(({ name }) => name);
  return {
    exports,
    tools,
    toolNames,
    tool(name) {
      const tool = tools.find((candidate) => candidate.name === name);
      if (!tool) throw new Error(`No tool is named ${name}. There are: ${toolNames.join(', ')}`);
      return tool;
    },
  };
}

/** The names that TypeScript source exports, types included. */
export function exportedNames(source: string): string[] {
  const declarations = source.matchAll(/^export (?:const|var|type|interface|function|enum|class) ([\w$]+)/gm);
  const lists = source.matchAll(/^export (?:type )?\{([^}]*)\}/gm);
  return [
    ...Array.from(declarations, ([, name = '']) => name),
    ...Array.from(lists, ([, list = '']) => list.match(/[\w$]+(?=\s*(?:,|$))/g) ?? []).flat(),
  ];
}
