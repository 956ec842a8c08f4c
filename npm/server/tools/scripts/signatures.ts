// What `describe_script_tools` answers.
import { printSignatures } from '../../../runtime/shape/index.js';
import { clip } from '../../../support/index.js';
import type { Row } from '../table.js';
import { namesInReach, reach } from './reach.js';
import { SHOW_TYPES } from './shown.js';

/** About 3,000 tokens. */
const MAX_LENGTH = 12_000;

export function describeTools(names: readonly string[], visible: readonly Row[]): string {
  if (names.length === 0) return `Name some of these: ${clip(namesInReach(visible).join(', '), MAX_LENGTH)}`;

  const rows = [...new Set(names)].map((name) => reach(visible, name));
  const signatures = rows.map(({ name, tool }) => {
    // A script's arguments are plain, so an example in the `openai-strict` spelling would mislead.
    return { name, description: tool.subject().plainDescription ?? tool.config.description, ...tool.shapes() };
  });
  const { methods, types, isCut } = printSignatures(signatures, MAX_LENGTH);
  const unshown = rows.slice(methods.length).map(({ name }) => name);
  const inputAdvice = rows.some(({ tool }) => tool.isInputCut) ? ' describe_input_type shows any input type.' : '';
  return [
    'declare const tools: {',
    ...methods,
    '}',
    ...types,
    SHOW_TYPES,
    ...(isCut ? [`// Some types are left out for size. A script can return a sample of a result.${inputAdvice}`] : []),
    ...(unshown.length > 0 ? [`// Ask again for the tools that did not fit: ${unshown.join(', ')}`] : []),
  ].join('\n');
}
