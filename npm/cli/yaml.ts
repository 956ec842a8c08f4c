import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit, type YAMLError } from 'yaml';

export interface YamlFile {
  value: unknown;
  /** `file:line:column` of an offset. */
  placeOf(offset: number): string;
  /** Where the key or item at `path` starts. For one that is not written, it is the nearest around it that is. */
  offsetOf(path: PropertyKey[]): number;
}

const QUOTE_IT = 'If it is text, put it in quotes';

/** In place of the parser's messages that quote the text. */
const WORDS: Partial<Record<YAMLError['code'], string>> = {
  BAD_DIRECTIVE: 'Unknown directive',
  BAD_DQ_ESCAPE: 'Invalid escape sequence. Write a backslash twice, or use single quotes',
  BAD_SCALAR_START: `A value cannot start with this character. ${QUOTE_IT}`,
  MULTIPLE_DOCS: 'The file must hold one document, and this starts a second',
  TAG_RESOLVE_FAILED: `A value that starts with ! is a tag. ${QUOTE_IT}`,
  UNEXPECTED_TOKEN: `This character is not expected here. ${QUOTE_IT}`,
};

/** An error quotes nothing of the text, which may hold a secret. */
export function parseYaml(text: string, file: string): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: 'error' });
  function placeOf(offset: number): string {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  }
  const invalid = (offset: number, why: string): Error =>
    new Error(`${placeOf(offset)}: this is not valid YAML: ${why}`);

  // The parser only warns of a tag that it does not know, and drops it from the value.
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) {
    const [at] = error.pos;
    if (text.startsWith('${', at - 1)) throw invalid(at - 1, 'Inside { } or [ ], a variable needs quotes around it');
    throw invalid(at, WORDS[error.code] ?? error.message);
  }
  visit(document, {
    Alias(_, alias, around) {
      const [target, at = 0] = [alias.resolve(document), alias.range?.[0]];
      if (!target) throw invalid(at, `A value that starts with * is an alias, and this one has no anchor. ${QUOTE_IT}`);
      if (around.includes(target)) throw invalid(at, 'An alias cannot stand inside its own anchor');
    },
  });

  function offsetOf(path: PropertyKey[]): number {
    let [node, offset]: [unknown, number] = [document.contents, 0];
    for (const step of path) {
      if (isAlias(node)) node = node.resolve(document);
      const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step));
      const start = pair ? pair.key : isSeq(node) && node.items[Number(step)];
      if (!isNode(start)) break;
      [node, offset] = [pair ? pair.value : start, start.range?.[0] ?? offset];
    }
    return offset;
  }

  return { value: document.toJS(), placeOf, offsetOf };
}
