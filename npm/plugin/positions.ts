// Finds where definitions are in the user's files, and the lines that diagnostics show.
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import type { ASTNode, Source } from 'graphql';
import { CODE_FILE } from '../codegen/index.js';
import type { DocumentSource, Place } from '../engine/index.js';
import { LINE_BREAK } from '../engine/output.js';
import { once } from '../support/index.js';

interface Sources {
  /** Gives, for a document's location, the function that places its definitions. */
  placer(location: string | undefined): DocumentSource['place'];
  sourceLine(file: string, line: number): string | undefined;
}

export function createSources(): Sources {
  const places = new Map<Source, Place>();
  const files = new Map<string, { text: string; lines(): string[] }>();

  function noteText(file: string, text: string): void {
    const known = files.get(file);
    if (!known) files.set(file, { text, lines: once(() => text.replace(/^\uFEFF/, '').split(LINE_BREAK)) });
    // A line number cannot tell apart several texts that go by one name.
    else if (known.text !== text) known.lines = () => [];
  }

  function placeSource(source: Source, path: string): Place {
    const file = isAbsolute(path) ? relative(process.cwd(), path) : path;
    if (!CODE_FILE.test(path) || !existsSync(path)) {
      noteText(file, source.body);
      return { file, locate: ownPosition };
    }
    if (!files.has(file)) noteText(file, readFileSync(path, 'utf8'));
    return { file, locate: locateInTag(source.body.split(LINE_BREAK), files.get(file)?.lines() ?? []) };
  }

  return {
    placer:
      (location = 'document') =>
      ({ loc }) => {
        // A document transform may leave nodes with no `loc`, or with only its offsets.
        if (!loc?.source) return { file: location, locate: ownPosition };
        const path = loc.source.name === 'GraphQL request' ? location : loc.source.name;
        const place = places.get(loc.source) ?? placeSource(loc.source, path);
        places.set(loc.source, place);
        return place;
      },
    sourceLine: (file, line) => files.get(file)?.lines()[line - 1],
  };
}

function ownPosition({ loc }: ASTNode): [number, number] {
  if (!loc?.startToken) return [1, 1];
  const { line, column } = loc.startToken;
  return [line, line === 1 && loc.source.body.startsWith('\uFEFF') ? column - 1 : column];
}

/** The host takes a gql tag out of its file and dedents it, so its lines are looked up in the file again. */
function locateInTag(tagLines: string[], fileLines: string[]): Place['locate'] {
  const wanted = tagLines.map((line) => line.trim());
  const first = wanted.findIndex((line) => line !== '');
  let best = { shift: 0, matches: 0 };
  fileLines.forEach((line, index) => {
    if (!line.includes(wanted[first] ?? '')) return;
    const shift = index - first;
    const matches = wanted.filter((text, offset) => fileLines[offset + shift]?.includes(text)).length;
    if (matches > best.matches) best = { shift, matches };
  });

  return (node) => {
    const [line, column] = ownPosition(node);
    const text = wanted[line - 1] ?? '';
    const start = fileLines[line - 1 + best.shift]?.indexOf(text) ?? -1;
    const indent = start < 0 ? 0 : start - (tagLines[line - 1]?.indexOf(text) ?? 0);
    return [Math.max(1, line + best.shift), Math.max(1, column + indent)];
  };
}
