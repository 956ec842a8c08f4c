import { buildSchema, parse } from 'graphql';
import { type McpPluginConfig, plugin } from 'graphql-codegen-mcp';
import { vi } from 'vitest';
import { diff } from '../../npm/engine/diff.js';
import type { JsonSchema } from '../support/json-schema.js';

export interface Sources {
  schema: string;
  operations: string;
  config?: Record<string, unknown>;
}

export interface Change {
  level: 'breaking' | 'review' | 'safe';
  tool: string;
  path: string;
  kind: string;
  message: string;
}

/** Calls the built plugin without the host, which is quick enough to do hundreds of times. */
export function contractOf({ schema, operations, config }: Sources): string {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  try {
    const documents = [{ document: parse(operations) }];
    return plugin(buildSchema(schema), documents, { ...config, emit: 'contract' } as McpPluginConfig);
  } finally {
    warn.mockRestore();
  }
}

/** One of a tool's schemas, with the contract's definitions. */
export function schemaIn(contract: string, toolName: string, side: string): JsonSchema {
  const { tools, $defs } = JSON.parse(contract);
  return { ...tools[toolName][`${side}Schema`], $defs };
}

export function changesBetween(oldContract: string, newContract: string): Change[] {
  const comparison = diff(oldContract, newContract, 'json');
  if ('reason' in comparison) throw new Error(`A contract ${comparison.reason}`);
  return JSON.parse(comparison.output).changes;
}
