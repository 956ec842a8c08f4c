// DataSpace adds a row rule to the `cond` of the field at its path. Anywhere else, the rule would guard nothing.
import { expect, test } from 'vitest';
import { generateErrors } from '../support/codegen.js';
import { generateWith } from '../support/outputs.js';

const schema = `
  interface Entity { id: ID! }
  type Person implements Entity { id: ID! boss: Person friends(cond: String): People }
  type People { elems: [Person!]! }
  type Entities { elems: [Entity!]! }
  type Query { searchPerson(cond: String): People me: Person merge: Entities version: String }`;

const operations = `
  query people {
    all: searchPerson { elems { id ...Friends } }
    me { boss { ... on Person { ...Friends } } }
    merge { elems { ... on Person { ...Friends } } }
    version
  }
  fragment Friends on Person { friends { elems { id } } }`;

const withRuleAt = (path: string) => ({
  schema,
  operations,
  config: { tools: { people: { pathConditions: [{ path, cond: 'true' }] } } },
});

test.each(['all', 'all.elems.friends', 'me.boss.friends', 'merge.elems.Person', 'merge.elems.Person.friends'])(
  'a rule at %s is written',
  async (path) => {
    const { output } = await generateWith('dataspace-permissions', withRuleAt(path));
    expect(JSON.parse(output)[0].pathConditions).toEqual([{ path, cond: 'true' }]);
  },
);

test.each([
  ['all.elems', 'put the rule on `all`'],
  ['all.elems.id', 'put the rule on `all`'],
  ['all.elems.friends.elems', 'put the rule on `all.elems.friends`'],
  ['me', 'put the rule on `me.boss.friends`'],
  ['merge', 'put the rule on `merge.elems.Person`'],
  ['merge.elems.friends', 'does not select'],
  ['version', 'guard the operation with `checkSelects`'],
])('a rule at %s is refused: %s', async (path, help) => {
  expect(await generateErrors(withRuleAt(path))).toMatchObject([{ text: expect.stringContaining(help) }]);
});
