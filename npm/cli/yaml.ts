import { type Document, LineCounter, parseDocument } from 'yaml';

export interface YamlFile {
  value: unknown;
  document: Document;
  /** `file:line:column` of an offset. */
  placeOf(offset: number): string;
}

/** An error quotes nothing of the text, which may hold a secret. */
export function parseYaml(text: string, file: string): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  function placeOf(offset: number): string {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  }
  const [error] = document.errors;
  if (error) throw new Error(`${placeOf(error.pos[0])}: this is not valid YAML: ${error.message}`);
  return { value: document.toJS(), document, placeOf };
}
