// A run that writes one of a project's outputs, under the plugin or a command.
import type { McpPluginConfig } from './config.js';
import { createNameConverter } from './naming.js';
import type { Generated, Host } from './run.js';
import { checkJsonSchema, checkScalarValue, matchPattern, zodToJsonSchema } from './scalars.js';
import { withoutOptimizing } from './tiering.js';

export const LINE_BREAK = /\r\n?|\n/;

interface Surroundings extends Required<Pick<Host, 'sourceLine'>> {
  /** The other plugins that write to the same file. */
  siblings: string[];
}

export function withOutputHost<T>(config: McpPluginConfig, around: Surroundings, run: (host: Host) => T): T {
  // Only `dev` runs the Zod expressions in a manifest.
  const runsNoCode = config.emit === 'manifest' && !('isForDev' in config);
  return withoutOptimizing(() =>
    run({
      zodToJsonSchema: (expression) => zodToJsonSchema(expression, runsNoCode),
      checkJsonSchema,
      checkScalarValue,
      matchPattern,
      sourceLine: around.sourceLine,
      convertName: createNameConverter(config.namingConvention),
      siblingPlugins: () => around.siblings,
    }),
  );
}

/** Prints the warnings, and gives the content. */
export function announced({ content, summary }: Generated, config: McpPluginConfig): string {
  // The report holds the warnings, and the module's output has printed them.
  const printed = summary && config.emit !== 'report' ? summary.split(/\n(?=\S)/) : [];
  // One by one, since `dev` shows only those that are new.
  for (const warning of printed) console.warn(warning);
  return content;
}
