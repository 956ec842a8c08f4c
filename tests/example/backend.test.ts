import { buildClientSchema, getIntrospectionQuery, type IntrospectionQuery } from 'graphql';
import { beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadPermissions } from '../../examples/clinic/backend/permissions.js';
import { sampleData } from '../../examples/clinic/backend/sample-data.js';
import { type Backend, startBackend } from '../../examples/clinic/backend/start.js';
import { API_AUDIENCE } from '../../examples/clinic/identity/accounts.js';
import { signIn } from '../../examples/clinic/identity/sign-in.js';
import { type IdentityProvider, startIdentityProvider } from '../../examples/clinic/identity/start.js';
import { createProject } from '../support/project.js';

let provider: IdentityProvider;
let backend: Backend;
beforeAll(async () => {
  provider = await startIdentityProvider();
  return provider.close;
});
beforeEach(async () => {
  backend = await startBackend({ issuer: provider.issuer, database: sampleData(new Date('2030-01-31T15:00:00')) });
  return backend.close;
});

async function send(
  url: string,
  request: { query: string; variables?: object; operationName?: string },
  token?: string,
): Promise<unknown> {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  return (await fetch(url, { method: 'POST', headers, body: JSON.stringify(request) })).json();
}

const bodyOf = (operation: string): string => loadPermissions().find(({ name }) => name === operation)?.body ?? '';

async function run(operation: string, variables: object, user?: string): Promise<unknown> {
  const token = user && (await signIn(provider.issuer, user, { audience: API_AUDIENCE }));
  return send(backend.url, { query: bodyOf(operation), variables }, token);
}

/** Runs a query with the allow-list off. */
async function post(query: string): Promise<unknown> {
  const { url, close } = await startBackend({ allowList: 'off' });
  onTestFinished(close);
  return send(url, { query });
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
  expect(await run('searchPerson', variables, 'boris')).toMatchObject({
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

test('a Z is dropped, not converted', async () => {
  vi.stubEnv('TZ', 'Europe/Moscow');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { url, close } = await startBackend({ database: sampleData(new Date('2030-01-31T00:00:00')) });
  onTestFinished(close);
  // Converted, this would be 15:00 to 16:00, when the shift is over.
  const variables = { doctorId: 'doctor-1', beginDate: '2030-01-31T12:00:00Z', endDate: '2030-01-31T13:00:00Z' };
  expect(await send(url, { query: bodyOf('searchDoctorScheduleByDoctorIdAndPeriod'), variables })).toMatchObject({
    data: { searchDoctorSchedule: { elems: [{ beginDate: '2030-01-31T09:00:00' }] } },
  });
});

test('a created clinic is found, and one with no city is in no city', async () => {
  expect(await run('createClinic', { input: { name: 'Nowhere' } }, 'anna')).toMatchObject({
    data: { packet: { createClinic: { name: 'Nowhere', address: { city: null, street: null } } } },
  });
  await run('createClinic', { input: { name: 'Тверь Мед', address: { city: 'Тверь' } } }, 'anna');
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

describe('as in DataSpace', () => {
  const query = 'query people { all: searchPerson { ...Page } } fragment Page on _EC_Person { elems { email } }';
  const only = (user: string) => ({ path: 'all', cond: `it.email == '${user}@example.com'` });

  async function runUnder(entry: object): Promise<unknown> {
    const open = { name: 'people', body: query, allowEmptyChecks: true, checkSelects: [], pathConditions: [] };
    const project = createProject({ 'list.json': JSON.stringify([{ ...open, ...entry }]) });
    const { url, close } = await startBackend({ allowList: loadPermissions(project.path('list.json')) });
    onTestFinished(close);
    return send(url, { query });
  }

  test.each([
    [{ pathConditions: [{ ...only('vera'), description: null }] }, /Unrecognized key.*description/],
    [{ scopes: [] }, /Unrecognized key.*scopes/],
    [{ pathConditions: [{ ...only('vera'), path: 'all.elems' }] }, /all.elems, where no field takes cond/],
    [{ pathConditions: [{ ...only('vera'), path: 'searchPerson' }] }, /searchPerson, where no field takes cond/],
  ])('an entry with %j does not load', async (entry, reason) => {
    await expect(runUnder(entry)).rejects.toThrow(reason);
  });

  test('of two rules on one path, the last wins', async () => {
    expect(await runUnder({ pathConditions: [only('vera'), only('gleb')] })).toEqual({
      data: { all: { elems: [{ email: 'gleb@example.com' }] } },
    });
  });

  test('an entry with no check runs only under allowEmptyChecks', async () => {
    expect(await runUnder({ allowEmptyChecks: undefined })).toMatchObject({
      errors: [{ message: expect.stringContaining('allowEmptyChecks') }],
    });
  });
});

describe('the rules', () => {
  test.each([
    ['vera', {}, ['vera']],
    ['vera', { name: 'Глеб' }, []],
    ['anna', {}, ['anna']],
    [undefined, {}, []],
  ])('%s, searching people for %j, sees %j', async (user, variables, visible) => {
    expect(await run('searchPerson', variables, user)).toMatchObject({
      data: { searchPerson: { elems: visible.map((name) => ({ email: `${name}@example.com` })) } },
    });
  });

  test.each(['vera', 'boris', undefined])('%s may not create a clinic', async (user) => {
    expect(await run('createClinic', { input: { name: 'Тверь Мед', address: { city: 'Тверь' } } }, user)).toEqual({
      errors: [{ message: 'Only an administrator may create a clinic', extensions: { code: 'FORBIDDEN' } }],
    });
    expect(await run('searchClinicByCity', { cityName: 'Тверь' })).toEqual({ data: { searchClinic: { elems: [] } } });
  });

  test.each([
    'query other { searchPerson { elems { email } } }',
    'query searchPerson { all: searchPerson { elems { email } } }',
    `${bodyOf('searchPerson')} `,
    '{ __schema { types { name } } }',
  ])('%j does not get around them', async (query) => {
    expect(await send(backend.url, { query })).toEqual({
      errors: [{ message: expect.stringContaining('allowed operations'), extensions: { code: 'FORBIDDEN' } }],
    });
  });

  test("a listed body does not run under another operation's name", async () => {
    const answer = await send(backend.url, { query: bodyOf('searchPerson'), operationName: 'searchClinicByCity' });
    expect(answer).toEqual({ errors: [expect.anything()] });
  });

  test('with the allow-list off, introspection works and no rule holds', async () => {
    const { data } = (await post(getIntrospectionQuery())) as { data: IntrospectionQuery };
    expect(buildClientSchema(data).getQueryType()?.getFields()).toHaveProperty('searchPerson');
    expect(await post('{ searchPerson { count } }')).toEqual({ data: { searchPerson: { count: 4 } } });
  });

  test('a token for the MCP server is no good at the API', async () => {
    const token = await signIn(provider.issuer, 'boris');
    expect(await send(backend.url, { query: bodyOf('searchPerson') }, token)).toMatchObject({
      errors: [{ extensions: { code: 'UNAUTHENTICATED' } }],
    });
  });
});
