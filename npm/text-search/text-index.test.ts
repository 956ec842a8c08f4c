import { expect, test } from 'vitest';
import { createTextIndex, type Ranked } from './text-index.js';

const namesOf = (found: Ranked[]) => found.map(({ name }) => name);

const find = createTextIndex(() => [
  { name: 'IssueLabel', text: 'Gets a label of an issue' },
  { name: 'Issue', text: 'Gets one' },
  { name: 'ListHTTPHooks' },
  { name: 'FindClinic', text: 'Поиск клиники' },
  { name: 'FindBook', text: '图书馆的书' },
]);

test.for([
  ['get issue', 'Issue'],
  ['issuelabel', 'IssueLabel'],
  ['http', 'ListHTTPHooks'],
  ['clinik', 'FindClinic'],
  ['ПОИСК', 'FindClinic'],
  ['图书馆', 'FindBook'],
] as const)('%j finds %s first', async ([query, name]) => {
  expect((await find(query, () => true))[0]?.name).toBe(name);
});

test('a hidden name is not found, even by itself', async () => {
  expect(namesOf(await find('Issue', (name) => name !== 'Issue'))).toEqual(['IssueLabel']);
});

const findInApi = createTextIndex(() =>
  ['CreateParcel', 'DeleteParcel', 'Parcel', 'Parcels', 'Follow', 'Unfollow', 'Logout', 'Viewer', 'Policy'].map(
    (name) => ({ name }),
  ),
);

test.for([
  ['creating parcels', 'CreateParcel'],
  ['policies', 'Policy'],
  ['get rid of that parcel', 'DeleteParcel'],
  ['add parcel', 'CreateParcel'],
  ['parcel', 'Parcel'],
  ['list parcels', 'Parcels'],
  ['following', 'Follow'],
  ['stop following her', 'Unfollow'],
  ['sign out', 'Logout'],
  ['who am I?', 'Viewer'],
] as const)('by stems and synonyms, %j finds %s first', async ([query, name]) => {
  expect((await findInApi(query, () => true))[0]?.name).toBe(name);
});

test('hidden entries do not decide whether a word is a typing error', async () => {
  const index = createTextIndex(() => [{ name: 'Wages' }, { name: 'Wagon' }, { name: 'Wagen' }]);
  const found = await index('wagen', (name) => name !== 'Wagen');
  expect(namesOf(found).sort()).toEqual(['Wages', 'Wagon']);
});

test('building gives way to other work', async () => {
  const order: string[] = [];
  const index = createTextIndex(function* () {
    setTimeout(() => order.push('other work'));
    const start = performance.now();
    while (performance.now() - start < 20);
    yield { name: 'First' };
    order.push('next entry');
  });
  await index('first', () => true);
  expect(order).toEqual(['other work', 'next entry']);
});
