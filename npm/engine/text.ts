// Has the engine read a project's text itself, which spares loading graphql-js and building its objects.
import { instantiate } from '#wasm';
import { once } from '../support/index.js';
import type { McpPluginConfig } from './config.js';
import { announced, LINE_BREAK, withOutputHost } from './output.js';
import { configJson, hostAnswers, readReply } from './run.js';
import { Wire } from './wire.js';

export interface TextFile {
  /** As a diagnostic shows it. */
  name: string;
  text: string;
}

/** In the order in which crate/src/wasm/wire.rs reads it. */
export interface TextSources {
  schema: string;
  isSorted: boolean;
  documents: TextFile[];
  externalDocuments: TextFile[];
}

/** Gives nothing unless all goes well, since graphql-js's path knows more schemas, and words every error. */
export function outputFromText(sources: TextSources, config: McpPluginConfig): string | undefined {
  const wire = new Wire();
  const lines = new Map<string, () => string[]>();
  wire.numbers.push(wire.text(sources.schema), Number(sources.isSorted));
  for (const files of [sources.documents, sources.externalDocuments]) {
    wire.numbers.push(files.length);
    for (const { name, text } of files) {
      wire.numbers.push(wire.text(name), wire.text(text));
      lines.set(
        name,
        once(() => text.split(LINE_BREAK)),
      );
    }
  }
  const sourceLine = (file: string, line: number): string | undefined => lines.get(file)?.()[line - 1];
  const reply = withOutputHost(config, { siblings: [], sourceLine }, (host) =>
    instantiate().generateFromText(wire.take(), configJson(config), hostAnswers(host)),
  );
  return reply?.content === undefined ? undefined : announced(readReply(reply), config);
}
