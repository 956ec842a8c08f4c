// Every type and member of a schema, by coordinate (`Repository`, `Repository.issues`) and by words.
import { type GraphQLNamedType, type GraphQLSchema, isIntrospectionType } from 'graphql';
import { once } from '../../support/index.js';
import { createTextIndex, type Entry } from '../../text-search/index.js';
import { type Member, membersOf } from './signatures.js';

export interface Element {
  coordinate: string;
  type: GraphQLNamedType;
  member?: Member;
}

export interface SchemaIndex {
  at(coordinate: string): Element | undefined;
  /** The best come first. With no words, it gives the root types. */
  find(words: string): Promise<Element[]>;
}

/** Types that only wrap another, and repeat its words many times over. */
const WRAPPER = /(Connection|Edge|Payload)$/;

export function indexSchema(schema: GraphQLSchema): SchemaIndex {
  const roots: GraphQLNamedType[] = [schema.getQueryType(), schema.getMutationType()].filter((type) => type != null);
  const elements = once(() => new Map(elementsOf(schema).map((element) => [element.coordinate, element])));
  const findNames = createTextIndex(() => Array.from(elements().values(), entryOf));

  function entryOf({ coordinate, type, member }: Element): Entry {
    const entry = { name: coordinate, text: (member ?? type).description ?? '' };
    if (member?.deprecationReason != null || WRAPPER.test(type.name)) return { ...entry, weight: 0.3 };
    // Every operation starts at a root field.
    if (member && roots.includes(type)) return { ...entry, label: member.name, weight: 3 };
    return { ...entry, weight: member ? 1 : 1.5 };
  }

  return {
    at: (coordinate) => elements().get(coordinate),
    async find(words) {
      const found = words.trim() === '' ? roots : await findNames(words, () => true);
      return found.map(({ name }) => elements().get(name) as Element);
    },
  };
}

function elementsOf(schema: GraphQLSchema): Element[] {
  return Object.values(schema.getTypeMap())
    .filter((type) => !isIntrospectionType(type))
    .flatMap((type) => [
      { coordinate: type.name, type },
      ...membersOf(type).map((member) => ({ coordinate: `${type.name}.${member.name}`, type, member })),
    ]);
}
