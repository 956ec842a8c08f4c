// Finds where definitions are in the user's files.
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import type { ASTNode, Source } from 'graphql';
import type { DocumentSource, Place } from '../engine/index.js';

const CODE_FILE = /\.([cm]?[jt]sx?|vue|svelte|astro|gts|gjs)$/;
const LINE_BREAK = /\r\n?|\n/;

/** Gives, for a document's location, the function that places its definitions. */
export function createPlacer(): (location: string | undefined) => DocumentSource['place'] {
  const places = new Map<Source | undefined, Place>();
  const fileLines = new Map<string, string[]>();

  function placeSource(source: Source, path: string): Place {
    const file = isAbsolute(path) ? relative(process.cwd(), path) : path;
    if (!CODE_FILE.test(path) || !existsSync(path)) return { file, locate: ownPosition };
    const lines = fileLines.get(path) ?? new TextDecoder().decode(readFileSync(path)).split(LINE_BREAK);
    fileLines.set(path, lines);
    return { file, locate: locateInTag(source.body.split(LINE_BREAK), lines) };
  }

  return (location = 'document') =>
    ({ loc }) => {
      // A document transform may leave nodes with no `loc`, or with only its offsets.
      if (!loc?.source) return { file: location, locate: ownPosition };
      const path = loc.source.name === 'GraphQL request' ? location : loc.source.name;
      const place = places.get(loc.source) ?? placeSource(loc.source, path);
      places.set(loc.source, place);
      return place;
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
