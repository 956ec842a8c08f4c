import { readFileSync } from 'node:fs';
import {
  assertObjectType,
  buildSchema,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  isAbstractType,
  isInterfaceType,
  isLeafType,
  isObjectType,
  isRequiredArgument,
  parse,
  validate,
} from 'graphql';
import { toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { describe, expect, test } from 'vitest';
import { readAnswer } from '../../npm/runtime/shape/index.js';
import { affordableCorpora, corpora, corpusSchema } from '../support/corpus.js';
import { prepared } from '../support/internals.js';
import { propertyRuns } from '../support/property.js';
import { madeUpData, type Random, seeded } from './root-samples.js';

const { seed, numRuns } = propertyRuns(1);

/** A walk through fields and members. Half of the time a member is not named, which selects from all that fit. */
function randomPath(schema: GraphQLSchema, type: GraphQLNamedType, random: Random, room: number): string[] {
  if (isLeafType(type) || room === 0) return [];
  if (isAbstractType(type) && (!isInterfaceType(type) || random.chance(0.5))) {
    const member = random.pick(schema.getPossibleTypes(type));
    if (!member) return [];
    const rest = randomPath(schema, member, random, room);
    const isShared = isInterfaceType(type) && (rest[0] ?? '') in type.getFields();
    return rest.length > 0 && !isShared && room < 3 && random.chance(0.5) ? rest : [member.name, ...rest];
  }
  const fields = isObjectType(type) || isInterfaceType(type) ? Object.values(type.getFields()) : [];
  const field = random.pick(fields.filter(({ args }) => !args.some(isRequiredArgument)));
  if (!field) return [];
  return [field.name, ...(random.chance(0.8) ? randomPath(schema, getNamedType(field.type), random, room - 1) : [])];
}

function fieldAt(type: unknown, [name = '', ...rest]: string[]): GraphQLField<unknown, unknown> {
  const field = assertObjectType(type).getFields()[name] as GraphQLField<unknown, unknown>;
  return rest.length > 0 ? fieldAt(getNamedType(field.type), rest) : field;
}

describe.skipIf(corpora.length === 0)('every root field of the corpus (skipped without ../shared)', () => {
  test.each(affordableCorpora)('%s', (name) => {
    const schema = buildSchema(readFileSync(corpusSchema(name), 'utf8'), { assumeValid: true });
    const notices: string[] = [];
    const tools = toolsFromSchema(schema, { onNotice: (notice) => notices.push(notice) });
    const random = seeded(seed);

    const roots = { Query: schema.getQueryType(), Mutation: schema.getMutationType() };
    for (const [root, type] of Object.entries(roots)) {
      const own = tools.filter(({ rootField }) => rootField.operationType === root.toLowerCase());
      const reached = new Set(own.map(({ rootField }) => rootField.namespaces?.[0] ?? rootField.name));
      for (const name of Object.keys(type?.getFields() ?? {}).filter((name) => !reached.has(name))) {
        expect(notices.find((it) => it.includes('JSON cannot carry'))).toContain(`\`${root}.${name}\``);
      }
      for (const tool of own) {
        const field = fieldAt(type, [...(tool.rootField.namespaces ?? []), tool.rootField.name]);
        expect(JSON.stringify(tool.inputJsonSchema).length).toBeLessThanOrEqual(4600);

        const returned = getNamedType(field.type);
        const path = (): string => randomPath(schema, returned, random, 5).join('.') || '*';
        const described = /Paths for `_*fields`: (.*?)(?: and \d+ more)?$/.exec(tool.config.description ?? '');
        const projections = Array.from({ length: numRuns }, () => Array.from({ length: 6 }, path));
        // The paths in descriptions make large selections, so those of queries stand for all.
        if (root === 'Query') projections.push([described?.[1] ?? 'not described']);
        const asked = isLeafType(returned) ? [] : projections;
        const key = field.args.some((it) => it.name === 'fields') ? '_fields' : 'fields';

        for (const args of [{}, ...asked.map((paths) => ({ [key]: paths }))]) {
          const { text, result } = prepared(tool, args);
          const document = parse(text);
          expect(validate(schema, document).map(String), text).toEqual([]);
          expect(readAnswer(result, madeUpData(schema, document, random), { tolerant: false }).problems, text).toEqual(
            [],
          );
        }
      }
    }
  });
});
