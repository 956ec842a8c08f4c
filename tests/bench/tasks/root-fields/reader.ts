// Stands for a model that does not know the API and never guesses. It uses a name only after it has read that name
// about the same tool, and it asks for more only while a name is missing.
import { type GraphQLSchema, type GraphQLType, getNamedType, isEnumType, isInputObjectType } from 'graphql';
import { ScriptError } from '../../../../scripts/support/process.js';
import type { CallTool } from '../connection.js';

type Arguments = { fields?: string[]; [name: string]: unknown };
/** Searches for `query`, reads what it must about the tool `name`, and calls it. */
type Use = <Data>(query: string, name: string, args: Arguments) => Promise<Data>;

export interface Reader {
  read: Use;
  write: Use;
}

/** A key or an enum's value in the arguments. `type` is the input type that declares it. */
interface InputName {
  name: string;
  type: string;
}

function namesIn(value: unknown, declared: GraphQLType | undefined): InputName[] {
  const type = getNamedType(declared);
  if (Array.isArray(value)) return value.flatMap((item) => namesIn(item, type));
  if (isEnumType(type)) return [{ name: String(value), type: type.name }];
  if (!isInputObjectType(type)) return [];
  return Object.entries(value as object).flatMap(([name, inner]) => [
    { name, type: type.name },
    ...namesIn(inner, type.getFields()[name]?.type),
  ]);
}

/** What the reader has read about one tool. A filter's column is no proof of a path, so the two are kept apart. */
class Notes {
  readonly inputs = new Set<string>();
  readonly paths = new Set<string>();

  take(answer: object): void {
    for (const [key, value] of Object.entries(answer)) {
      const isAboutInput = ['signature', 'inputSchema', 'definitions'].includes(key);
      const text = JSON.stringify(value).replaceAll('\\n', ' ');
      for (const word of text.match(/\w+/g) ?? []) (isAboutInput ? this.inputs : this.paths).add(word);
    }
  }
}

export function createReader(callTool: CallTool, schema: GraphQLSchema): Reader {
  async function use<Data>(kind: 'read' | 'write', query: string, name: string, args: Arguments): Promise<Data> {
    const { tools } = await callTool<{ tools: { name: string }[] }>('search_tools', { query, kind });
    const found = tools.find((tool) => tool.name === name);
    if (!found) throw new ScriptError(`A search for "${query}" does not give ${name}.`);
    const notes = new Notes();
    notes.take(found);

    let isDescribed = false;
    /** Unless `word` is known, describes the tool, and then asks the narrower question. */
    async function learn(word: string, known: Set<string>, askFurther?: () => Promise<object>): Promise<void> {
      if (!known.has(word) && !isDescribed) {
        isDescribed = true;
        notes.take(await callTool('describe_tool', { name }));
      }
      if (!known.has(word) && askFurther) notes.take(await askFurther());
      if (!known.has(word)) throw new ScriptError(`Nothing that the model can read about ${name} shows \`${word}\`.`);
    }
    async function describeType(type: string): Promise<object> {
      await learn(type, notes.inputs);
      return callTool('describe_input_type', { name: type });
    }

    const root = kind === 'read' ? schema.getQueryType() : schema.getMutationType();
    const field = root?.getFields()[name.replace(/^./, (first) => first.toLowerCase())];
    for (const [key, value] of Object.entries(args)) {
      await learn(key, notes.inputs);
      for (const inner of namesIn(value, field?.args.find((argument) => argument.name === key)?.type)) {
        await learn(inner.name, notes.inputs, () => describeType(inner.type));
      }
    }
    for (const steps of (args.fields ?? []).map((path) => path.split('.'))) {
      for (const [depth, step] of steps.entries()) {
        const path = steps.slice(0, depth).join('.');
        await learn(step, notes.paths, () => callTool('describe_tool', { name, path }));
      }
    }
    return callTool(`call_${kind}_tool`, { name, arguments: args });
  }

  return { read: (...given) => use('read', ...given), write: (...given) => use('write', ...given) };
}
