// The parts of results that `describe_script_tools` is asked for by their paths.
import { invalidArguments } from '../../../runtime/errors/index.js';
import type { Caller } from '../../../runtime/index.js';
import type { Shape } from '../../../runtime/shape/index.js';
import { clip } from '../../../support/index.js';
import { hasOpenPaths, outlinesAt } from '../../../toolset/index.js';
import type { Row } from '../table.js';

const MAX_NOTE_LENGTH = 3000;

interface Part {
  result: Shape;
  /** Comments on what else `fields` may name there. */
  notes: string[];
}

/** A path applies to each tool that has it. It throws for one that none has. */
export function partsOf(rows: readonly Row[], paths: readonly string[], caller: Caller): Map<Row, Part> {
  const found = new Map(rows.map((row) => [row, { own: [] as string[], lines: new Set<string>() }]));
  for (const entry of paths) {
    const faults: unknown[] = [];
    for (const [row, { own, lines }] of found) {
      try {
        for (const { path, fields } of outlinesAt(row, entry, caller)) if (fields) lines.add(`${path}: ${fields}`);
        own.push(entry);
      } catch (fault) {
        faults.push(fault);
      }
    }
    if (faults.length === rows.length) throw faults[0];
  }

  const parts = new Map<Row, Part>();
  for (const [row, { own, lines }] of found) {
    const narrowed = own.length > 0 && row.tool.paths?.narrow(own);
    if (!narrowed) continue;
    const problems = narrowed.problems.map(({ message }) => ({ path: ['paths'], message }));
    if (problems.length > 0) throw invalidArguments('describe_script_tools', problems);
    const call = `// ${row.name} gives this result for ${row.tool.paths?.argument()}: ${JSON.stringify(own)}`;
    const others = Array.from(lines, (line) => `// Under ${line}`).join('\n');
    const notes = hasOpenPaths(row.tool) ? [call, clip(others, MAX_NOTE_LENGTH)].filter(Boolean) : [];
    parts.set(row, { result: narrowed.result, notes });
  }
  return parts;
}
