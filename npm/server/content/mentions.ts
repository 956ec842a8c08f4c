// Finds the tools that a text names. One that is gone is in no list, so only the way in which it is written can tell.
import { decodeTextFile } from '../../support/index.js';
import { type FolderFile, lineAt } from './folder.js';

export interface ToolMention {
  tool: string;
  file: string;
  line: number;
}

const FENCED_CODE =
  /^[\t >]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}|~{3,})[^`\n]*$[\s\S]*?(?:^[\t >]*\1[`~]*[\t ]*$|(?![\s\S]))/gm;

const NAME = String.raw`[A-Za-z][\w-]*`;
/** None, or some by name: that sets a call apart from `Item(s)` and `Number(text)`. */
const ARGUMENTS = String.raw`\((?:[^()\n=:]*[=:][^()\n]*)?\)`;
const QUOTED = String.raw`\*{0,2}\`${NAME}(?:${ARGUMENTS})?\`\*{0,2}`;
/** A line may wrap, but a paragraph may not end. */
const SPACE = String.raw`(?: +| *\n *)`;
const LIST = `${QUOTED}(?:(?:,|,?${SPACE}(?:and|or))${SPACE}${QUOTED}){0,20}`;
const FORMS = [
  String.raw`${LIST}${SPACE}tools?\b`,
  String.raw`\b(?:[Tt]ools?:?|[Cc]all)${SPACE}${LIST}`,
  String.raw`^[\t ]*(?:[-*+]|\d+[.)]) +(?<step>${NAME})${ARGUMENTS}`,
];
const MENTION = new RegExp(FORMS.join('|'), 'gm');
const QUOTED_NAME = new RegExp(`(?<=\`)${NAME}(?=[(\`])`, 'g');

/** Skills often name these, which are the client's and no server's. */
const CLIENT_TOOLS =
  /^(Agent|AskUserQuestion|Bash|Edit|Glob|Grep|MultiEdit|NotebookEdit|Read|Skill|Task|TodoWrite|WebFetch|WebSearch|Write)$/;

export function findMentions(source: FolderFile, served: readonly string[]): ToolMention[] {
  const spellings = new Set(['ToolName', ...served].map(spellingOf));
  const isTool = (name: string): boolean =>
    served.includes(name) || (spellings.has(spellingOf(name)) && !CLIENT_TOOLS.test(name));
  const prose = (decodeTextFile(source.bytes) ?? '').replace(FENCED_CODE, (code) => code.replace(/[^\n]+/g, '.'));

  return [...prose.matchAll(MENTION)]
    .flatMap(({ 0: phrase, index, groups }) =>
      groups?.step
        ? [{ tool: groups.step, offset: index }]
        : Array.from(phrase.matchAll(QUOTED_NAME), (name) => ({ tool: name[0], offset: index + name.index })),
    )
    .filter(({ tool }) => isTool(tool))
    .map(({ tool, offset }) => ({ tool, file: source.file, line: lineAt(prose, offset) }));
}

/** Tells `GetOrder`, `getOrder`, `get_order`, `get-order`, `shop_GetOrder`, `order` and `GET` apart. */
function spellingOf(name: string): string {
  return [/^[A-Z]/, /[A-Z]/, /[a-z]/, /_/, /-/].map((trait) => trait.test(name)).join();
}
