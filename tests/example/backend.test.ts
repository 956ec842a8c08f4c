import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { type Backend, startBackend } from '../../examples/clinic/backend/start.js';

let backend: Backend;
beforeEach(async () => {
  backend = await startBackend({ today: new Date('2030-01-31T15:00:00') });
});
afterEach(() => backend.close());

async function post(query: string, variables: object = {}): Promise<unknown> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(backend.url, { method: 'POST', headers, body: JSON.stringify({ query, variables }) });
  return response.json();
}

function run(operation: string, variables: object): Promise<unknown> {
  const file = new URL(`../../examples/clinic/operations/${operation}.graphql`, import.meta.url);
  return post(readFileSync(file, 'utf8'), variables);
}

test.each([
  ['Москва', ['Бест Клиник', 'Вита Мед']],
  ['каз', ['Волга Клиник']],
  ['ква', []],
  ['', ['Бест Клиник', 'Вита Мед', 'Нева Мед', 'Волга Клиник']],
  [`' || true || '\${x}`, []],
])('the clinics in %j are %j', async (cityName, names) => {
  expect(await run('searchClinicByCity', { cityName })).toMatchObject({
    data: { searchClinic: { elems: names.map((name) => ({ name })) } },
  });
});

test.each([
  [{ name: 'анна' }, ['anna']],
  [{ name: 'Обр' }, ['boris']],
  [{}, ['anna', 'boris', 'vera', 'gleb']],
])('the people for %j are %j', async (variables, users) => {
  expect(await run('searchPerson', variables)).toMatchObject({
    data: { searchPerson: { elems: users.map((user) => ({ email: `${user}@example.com` })) } },
  });
});

test("a clinic's doctors are its own", async () => {
  expect(await run('searchDoctorByClinicId', { clinicId: 'clinic-2' })).toMatchObject({
    data: { searchDoctor: { elems: [{ id: 'doctor-2', specialty: 'CARDIOLOGIST', person: { firstName: 'Борис' } }] } },
  });
});

test('a period finds the shifts that overlap it, and not those that only touch it', async () => {
  const variables = { doctorId: 'doctor-1', beginDate: '2030-01-31T14:00:00', endDate: '2030-02-01T09:30:00' };
  const appointments = [{ beginDate: '2030-02-01T10:00:00' }, { beginDate: '2030-02-01T12:30:00' }];
  expect(await run('searchDoctorScheduleByDoctorIdAndPeriod', variables)).toMatchObject({
    data: {
      searchDoctorSchedule: { elems: [{ beginDate: '2030-02-01T09:00:00', appointmentList: { elems: appointments } }] },
    },
  });
});

test('a created clinic is found, and one with no city is in no city', async () => {
  expect(await run('createClinic', { input: { name: 'Nowhere' } })).toMatchObject({
    data: { packet: { createClinic: { name: 'Nowhere', address: { city: null, street: null } } } },
  });
  await run('createClinic', { input: { name: 'Тверь Мед', address: { city: 'Тверь' } } });
  expect(await run('searchClinicByCity', { cityName: 'Тверь' })).toMatchObject({
    data: { searchClinic: { elems: [{ name: 'Тверь Мед' }] } },
  });
});

test('limit and offset page the rows, and count stays whole', async () => {
  expect(await post('{ searchClinic(limit: 2, offset: 1) { count elems { id } } }')).toEqual({
    data: { searchClinic: { count: 4, elems: [{ id: 'clinic-2' }, { id: 'clinic-3' }] } },
  });
});

test.each([
  ['an unknown form', `{ searchClinic(cond: "it.name != 'a'") { count } }`, 'Invalid cond: unexpected "!="'],
  [
    'a variable that only another field passes to @strExpr',
    `query ($name: String = "a") {
      searchPerson @strExpr(string: $name) { count }
      searchClinic(cond: "it.name == \${name}") { count }
    }`,
    'pass $name to @strExpr',
  ],
  ['a negative limit', '{ searchClinic(limit: -1) { count } }', 'must not be negative'],
  ['a bad date', '{ searchClinic @strExpr(dateTime: "tomorrow") { count } }', 'looks like 2030-01-31T09:00:00'],
])('%s is refused', async (_, query, message) => {
  expect(await post(query)).toMatchObject({ errors: [{ message: expect.stringContaining(message) }] });
});
