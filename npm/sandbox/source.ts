// A script as JavaScript, with each line where the model wrote it.
import { type AnyNode, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { transform } from 'sucrase';

/** The script's name in a stack trace. */
export const FILE_NAME = 'script.ts';

/** The global, from the prelude, that runs an async function's body. */
export const RUN_ASYNC = '__runAsync';

/** Models often put code in a Markdown fence. */
const FENCED = /^(\s*)```[a-z]*(\r?\n.*\n)\s*```\s*$/s;

/** Throws a `SyntaxError` with the place in its `loc`. */
export function toFunctionSource(code: string): string {
  const wrapped = `(async () => { ${code.replace(FENCED, '$1$2')}\n})`;
  const plain = transform(wrapped, { transforms: ['typescript'], disableESTransforms: true, keepUnusedImports: true });
  return exposeAsyncFunctions(plain.code);
}

/**
 * QuickJS does not tell of a rejection that nothing handles, so the prelude must see each async function's promise:
 * `async (a) => BODY` becomes `(a) => __runAsync(async () => BODY)`.
 */
function exposeAsyncFunctions(source: string): string {
  const edits: { at: number; text: string; replaces?: string }[] = [];
  // It meets inner functions first, which is the order in which those that end at one place must be closed.
  fullAncestor(parse(source, { ecmaVersion: 'latest' }), (node, _state, ancestors: AnyNode[]) => {
    if (!('async' in node) || !node.async || node.generator) return;
    const parent = ancestors.at(-2);
    const isMethod = parent?.type === 'MethodDefinition' || (parent?.type === 'Property' && parent.method);
    const [open, close] = node.expression
      ? [`${RUN_ASYNC}(async () => (`, '))']
      : [`{ return ${RUN_ASYNC}(async () => `, ') }'];
    edits.push(
      { at: source.indexOf('async', (isMethod ? parent : node).start), text: '', replaces: 'async' },
      { at: node.body.start, text: open },
      { at: node.body.end, text: close },
    );
  });

  let [edited, from] = ['', 0];
  for (const { at, text, replaces = '' } of edits.sort((a, b) => a.at - b.at)) {
    edited += source.slice(from, at) + text;
    from = Math.max(from, at + replaces.length);
  }
  return edited + source.slice(from);
}

/** The innermost line of the script in a stack trace. */
export function lineIn(stack: string): number | undefined {
  const [, line] = /script\.ts:(\d+)/.exec(stack) ?? [];
  return line === undefined ? undefined : Number(line);
}
