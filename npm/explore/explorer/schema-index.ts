// Finds a schema's types and members by words. It names each by its coordinate: `Repository`, `Repository.issues`.
import { type GraphQLNamedType, type GraphQLSchema, isIntrospectionType } from 'graphql';
import { createTextIndex } from '../../text-search/index.js';
import { type Member, membersOf } from './signatures.js';

/** The best come first. With no words, it gives the root types. */
export type FindCoordinates = (words: string) => Promise<string[]>;

/** Types that only wrap another, and repeat its words many times over. */
const WRAPPER = /(Connection|Edge|Payload)$/;

export function indexSchema(schema: GraphQLSchema): FindCoordinates {
  const roots: GraphQLNamedType[] = [schema.getQueryType(), schema.getMutationType()].filter((type) => type != null);
  const find = createTextIndex(function* () {
    for (const type of Object.values(schema.getTypeMap()).filter((type) => !isIntrospectionType(type))) {
      const isWrapper = WRAPPER.test(type.name);
      yield { name: type.name, text: type.description ?? '', weight: isWrapper ? 0.3 : 1.5 };
      for (const { name, description, deprecationReason } of membersOf(type)) {
        const entry = { name: `${type.name}.${name}`, text: description ?? '' };
        if (isWrapper || deprecationReason != null) yield { ...entry, weight: 0.3 };
        // Every operation starts at a root field.
        else yield roots.includes(type) ? { ...entry, label: name, weight: 3 } : entry;
      }
    }
  });
  return async (words) => (words.trim() === '' ? roots : await find(words)).map(({ name }) => name);
}

export function elementAt(schema: GraphQLSchema, coordinate: string): Member | GraphQLNamedType | undefined {
  const [typeName = '', ...below] = coordinate.split('.');
  const type = schema.getType(typeName);
  return type && below.length > 0 ? membersOf(type).find(({ name }) => name === below.join('.')) : type;
}
