// What `describe_script_tools` answers.
import type { Caller } from '../../../runtime/index.js';
import { printSignatures } from '../../../runtime/shape/index.js';
import { clip } from '../../../support/index.js';
import { hasOpenPaths } from '../../../toolset/index.js';
import type { Row } from '../table.js';
import { partsOf } from './parts.js';
import { namesInReach, reach } from './reach.js';
import { SHOW_TYPES } from './shown.js';

/** About 3,000 tokens. */
const MAX_LENGTH = 12_000;

const OPEN_ADVICE = '// These are the default results. Ask with `paths` for the types that other `fields` give.';

interface Asked {
  names: readonly string[];
  paths?: readonly string[] | undefined;
  enums?: readonly string[] | undefined;
}

export function describeTools({ names, paths = [], enums }: Asked, visible: readonly Row[], caller: Caller): string {
  if (names.length === 0) return `Name some of these: ${clip(namesInReach(visible).join(', '), MAX_LENGTH)}`;

  const rows = [...new Set(names)].map((name) => reach(visible, name));
  const parts = partsOf(rows, paths, caller);
  const signatures = rows.map((row) => {
    const { name, tool } = row;
    // A script's arguments are plain, so an example in the `openai-strict` spelling would mislead.
    const description = tool.subject().plainDescription ?? tool.config.description;
    return { name, description, ...tool.shapes(), ...parts.get(row) };
  });
  const { methods, types, isCut } = printSignatures(signatures, MAX_LENGTH, enums);
  const unshown = rows.slice(methods.length).map(({ name }) => name);
  const inputAdvice = rows.some(({ tool }) => tool.isInputCut) ? ' describe_input_type shows any input type.' : '';
  return [
    'declare const tools: {',
    ...methods,
    '}',
    ...types,
    ...[...parts.values()].flatMap(({ notes }) => notes),
    ...(rows.some((row) => hasOpenPaths(row.tool) && !parts.has(row)) ? [OPEN_ADVICE] : []),
    SHOW_TYPES,
    ...(isCut ? [`// Some types are left out for size. Ask with \`paths\` for a part of a result.${inputAdvice}`] : []),
    ...(unshown.length > 0 ? [`// Ask again for the tools that did not fit: ${unshown.join(', ')}`] : []),
  ].join('\n');
}
