// Runs a generated module. `import` would keep every version of it for as long as the process lives.
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { transform } from 'sucrase';
import * as patterns from '../../patterns/index.js';
import * as runtime from '../../runtime/index.js';

const OWN_ENTRIES = new Map<string, object>([
  ['graphql-codegen-mcp/runtime', runtime],
  ['graphql-codegen-mcp/patterns', patterns],
]);

/** `from` is a file of the project, for what another plugin's part of the module imports. */
export function loadTools(typescript: string, from: string): runtime.ToolDefinition[] {
  const { code } = transform(typescript, { transforms: ['typescript', 'imports'], disableESTransforms: true });
  const require = (name: string): unknown => OWN_ENTRIES.get(name) ?? createRequire(from)(name);
  const exports: { allMcpTools?: runtime.ToolDefinition[] } = {};
  compileFunction(code, ['exports', 'require'])(exports, require);
  return [...(exports.allMcpTools ?? [])];
}
