// Draws output types and operations on them. A choice is a number that is read against the schema, so each shrinks alone.
import fc from 'fast-check';
import {
  buildSchema,
  doTypesOverlap,
  type GraphQLCompositeType,
  getNamedType,
  isCompositeType,
  isUnionType,
  parse,
  validate,
} from 'graphql';

const OBJECTS = ['Cat', 'Dog', 'Fox', 'Owl'];
const COMPOSITES = ['Animal', 'Pet', 'Wild', ...OBJECTS];
/** `Pet` implements `Animal`, as every object does. */
const ANIMAL_FIELDS = ['id', 'friend'];
const PET_FIELDS = [...ANIMAL_FIELDS, 'petName'];
const OTHER_FIELDS = ['class', 'size', 'rival', 'home'];
const FRAGMENTS = 3;

const typeOf = (names: string[]) =>
  fc
    .tuple(fc.constantFrom(...names), fc.constantFrom('T', 'T', 'T!', 'T!', '[T]', '[T!]!', '[[T!]]'))
    .map(([name, wrapping]) => wrapping.replace('T', name));
const [leaf, link] = [typeOf(['String', 'Int', 'Float', 'Boolean', 'ID', 'Colour']), typeOf(COMPOSITES)];

export const CONDITION_VALUES = [true, false].flatMap((a) => [true, false].map((b) => ({ a, b })));
const CONDITIONS = ['@skip(if: $a)', '@include(if: $a)', '@include(if: $b)', '@skip(if: $a) @include(if: $b)'];
const condition = fc.oneof(
  { weight: 5, arbitrary: fc.constant('') },
  { weight: 2, arbitrary: fc.constantFrom(...CONDITIONS, '@skip(if: true)', '@include(if: true)') },
);

interface Choice {
  kind: 'field' | 'inline' | 'spread' | 'typename';
  pick: number;
  isAliased: boolean;
  condition: string;
  inner: Choice[];
}

function choices(depth: number): fc.Arbitrary<Choice[]> {
  if (depth === 0) return fc.constant([]);
  const choice = fc.record({
    kind: fc.constantFrom('field', 'field', 'field', 'field', 'inline', 'inline', 'inline', 'spread', 'typename'),
    pick: fc.nat(83),
    isAliased: fc.constantFrom(false, false, false, true),
    condition,
    inner: choices(depth - 1),
  });
  return fc.array(choice, { minLength: 1, maxLength: 4 });
}

const query = fc.record({
  on: fc.constantFrom('Animal', 'Pet', 'Wild', 'Cat'),
  selection: choices(4),
  fragments: fc.array(fc.record({ on: fc.constantFrom(...COMPOSITES), selection: choices(2) }), {
    maxLength: FRAGMENTS,
  }),
});

const object = fc.record({
  isPet: fc.boolean(),
  isWild: fc.boolean(),
  fields: fc.subarray(OTHER_FIELDS),
  narrowed: fc.option(fc.constantFrom(...PET_FIELDS), { freq: 2 }),
});

export const outputModel = fc.record({
  // First, so that shrinking drops the queries that pass before it tries anything else.
  queries: fc.array(query, { maxLength: 30, size: 'max' }),
  types: fc.record({ id: leaf, friend: link, petName: leaf, class: leaf, size: leaf, rival: link, home: link }),
  objects: fc.tuple(...OBJECTS.map(() => object)),
});
export type OutputModel = typeof outputModel extends fc.Arbitrary<infer T> ? T : never;

function printSchema({ types, objects }: OutputModel): string {
  const fields = (names: string[], narrowed?: string | null) =>
    names.map((name) => {
      const type = types[name as keyof typeof types];
      return `${name}: ${name === narrowed ? type.replace(/!?$/, '!') : type}`;
    });
  const printObject = ({ isPet, fields: own, narrowed }: OutputModel['objects'][number], index: number) => {
    const [interfaces, inherited] = isPet || index === 0 ? ['Animal & Pet', PET_FIELDS] : ['Animal', ANIMAL_FIELDS];
    return `type ${OBJECTS[index]} implements ${interfaces} { ${fields([...inherited, ...own], narrowed).join(' ')} }`;
  };
  return [
    'enum Colour { RED GREEN }',
    `interface Animal { ${fields(ANIMAL_FIELDS).join(' ')} }`,
    `interface Pet implements Animal { ${fields(PET_FIELDS).join(' ')} }`,
    ...objects.map(printObject),
    `union Wild = ${OBJECTS.filter((_, index) => objects[index]?.isWild || index === 1).join(' | ')}`,
    'type Query { animal: Animal! pet: Pet! wild: Wild! cat: Cat! }',
  ].join('\n');
}

/** A schema, and those of the drawn queries that graphql-js finds valid, named `q0`, `q1` and so on. */
export function printOutputModel(model: OutputModel): { schema: string; queries: string[] } {
  const sdl = printSchema(model);
  const schema = buildSchema(sdl);
  const named = (name: string) => schema.getType(name) as GraphQLCompositeType;

  function printQuery({ on, selection, fragments }: OutputModel['queries'][number], index: number): string {
    const spread = new Map<string, string>();

    /** A fragment spreads only those after it, so there is no cycle. */
    function print(parent: GraphQLCompositeType, list: Choice[], firstFragment: number): string {
      const fits = (name: string) => doTypesOverlap(schema, parent, named(name));
      const printOne = ({ kind, pick, isAliased, condition, inner }: Choice): string => {
        const among = <T>(items: T[]) => items[pick % items.length];
        const fragment = among(fragments.slice(firstFragment).filter((it) => fits(it.on)));
        if (kind === 'typename') return `${isAliased ? 'kind: ' : ''}__typename ${condition}`;
        if (kind === 'spread' && fragment) {
          const position = fragments.indexOf(fragment, firstFragment);
          const name = `Q${index}Part${position}`;
          spread.set(name, `on ${fragment.on} ${print(named(fragment.on), fragment.selection, position + 1)}`);
          return `...${name} ${condition}`;
        }
        if (kind === 'inline' || isUnionType(parent)) {
          const type = among(COMPOSITES.filter(fits)) as string;
          return `... on ${type} ${condition} ${print(named(type), inner, firstFragment)}`;
        }
        const field = among(Object.values(parent.getFields()));
        const type = getNamedType(field?.type);
        const below = isCompositeType(type) ? print(type, inner, firstFragment) : '';
        return `${isAliased ? `${field?.name}Again: ` : ''}${field?.name} ${condition} ${below}`;
      };
      return `{ ${list.map(printOne).join(' ') || (isUnionType(parent) ? '__typename' : 'id')} }`;
    }

    const body = `{ ${on.toLowerCase()} ${print(named(on), selection, 0)} }`;
    const rest = Array.from(spread, ([name, text]) => `\nfragment ${name} ${text}`).join('');
    const variables = ['$a', '$b'].filter((name) => (body + rest).includes(name)).map((name) => `${name}: Boolean!`);
    return `query q${index}${variables.length > 0 ? `(${variables.join(', ')})` : ''} ${body}${rest}`;
  }

  return { schema: sdl, queries: model.queries.map(printQuery).filter((it) => !validate(schema, parse(it)).length) };
}
