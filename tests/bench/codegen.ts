// Runs GraphQL Code Generator in fresh processes.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { root } from '../../scripts/support/paths.js';
import type { Project } from './projects.js';

export const side = (file: string): string => join(root, 'tests/bench/sides', file);

const OUTPUTS = {
  ours: { plugins: ['graphql-codegen-mcp'] },
  peer: {
    plugins: ['typescript', 'typescript-operations', 'typed-document-node', 'typescript-validation-schema'],
    config: { schema: 'zodv4', withOperationType: true },
  },
  empty: { plugins: [side('empty-plugin.cjs')] },
};

// Real projects ship operations that break only this rule.
const USUAL_VALIDATION = { ignoreRules: ['OverlappingFieldsCanBeMergedRule'] };

export interface Generation {
  module: string;
  /** Loading and running the plugins, the process's peak memory, and the size of the engine's own. */
  runPlugins(): Promise<{ ms: number; peakMb: number; engineMb: number }>;
  runCommand(): Promise<{ ms: number }>;
  /** Our `generate` command, on the same config. */
  runWithoutHost(): Promise<{ ms: number }>;
}

export function generation(
  scratch: string,
  { name, schema, documents }: Project,
  plugins: keyof typeof OUTPUTS,
  { validate = true } = {},
): Generation {
  const folder = join(scratch, `${name}-${plugins}`);
  const [module, configFile] = [join(folder, 'tools.ts'), join(folder, 'codegen.json')];
  const config = { skipDocumentsValidation: validate ? USUAL_VALIDATION : true };
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    configFile,
    JSON.stringify({ schema, documents, config, silent: true, generates: { [module]: OUTPUTS[plugins] } }),
  );
  const node = (...args: string[]) => execa(process.execPath, args, { cwd: root });
  return {
    module,
    runPlugins: async () => JSON.parse((await node(side('timed-host.mjs'), configFile)).stdout),
    runCommand: async () => ({
      ms: (await node(join(root, 'node_modules/.bin/graphql-codegen'), '--config', configFile)).durationMs,
    }),
    async runWithoutHost() {
      rmSync(module, { force: true });
      return { ms: (await node(join(root, 'dist/cli/index.js'), 'generate', '--config', configFile)).durationMs };
    },
  };
}
