import type { Client } from '@modelcontextprotocol/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sampleData } from '../../examples/clinic/backend/sample-data.js';
import { type Backend, startBackend } from '../../examples/clinic/backend/start.js';
import { connectToServer } from '../../examples/clinic/connect.js';
import { API_AUDIENCE } from '../../examples/clinic/identity/accounts.js';
import { signIn } from '../../examples/clinic/identity/sign-in.js';
import { type IdentityProvider, startIdentityProvider } from '../../examples/clinic/identity/start.js';

// The server goes by the real clock, so the shifts lie far ahead of it.
const DAY = '2999-01-31';

let provider: IdentityProvider;
let backend: Backend;
let client: Client;
beforeAll(async () => {
  provider = await startIdentityProvider();
  const { issuer } = provider;
  backend = await startBackend({ issuer, database: sampleData(new Date(`${DAY}T00:00:00`)) });
  client = await connectToServer(backend.url, await signIn(issuer, 'anna', { audience: API_AUDIENCE }));
});
afterAll(async () => {
  await client.close();
  await backend.close();
  await provider.close();
});

test('every tool and every argument has a description', async () => {
  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name).sort()).toEqual([
    'CreateClinic',
    'SearchClinicByCity',
    'SearchDoctorByClinicId',
    'SearchDoctorFreeSlotsInPeriod',
    'SearchDoctorScheduleByDoctorIdAndPeriod',
    'SearchPerson',
  ]);
  for (const tool of tools) {
    for (const described of [tool, ...Object.values(tool.inputSchema.properties ?? {})]) {
      expect(described, tool.name).toHaveProperty('description', expect.stringMatching(/\w/));
    }
  }
});

test('local times pass the checks of the server and of the client', async () => {
  await client.listTools();
  const period = { doctorId: 'doctor-1', beginDate: `${DAY}T10:00:00`, endDate: `${DAY}T13:00:00` };

  const shifts = await client.callTool({ name: 'SearchDoctorScheduleByDoctorIdAndPeriod', arguments: period });
  expect(shifts.structuredContent).toMatchObject({
    searchDoctorSchedule: { elems: [{ id: 'schedule-1', beginDate: `${DAY}T09:00:00` }] },
  });

  const free = await client.callTool({ name: 'SearchDoctorFreeSlotsInPeriod', arguments: period });
  expect(free.structuredContent).toEqual({
    slots: [{ doctorScheduleId: 'schedule-1', beginDate: `${DAY}T11:00:00`, endDate: `${DAY}T12:00:00` }],
  });
});

test.each(['SearchDoctorScheduleByDoctorIdAndPeriod', 'SearchDoctorFreeSlotsInPeriod'])(
  '%s refuses a time in UTC, which DataSpace would take for a local one',
  async (name) => {
    const period = { doctorId: 'doctor-1', beginDate: `${DAY}T10:00:00Z`, endDate: `${DAY}T13:00:00` };
    expect(await client.callTool({ name, arguments: period })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/beginDate.*local time, with no Z/s) }],
    });
  },
);

test('the TypeScript tool names a bad argument', async () => {
  const period = { doctorId: 'doctor-1', beginDate: 'tomorrow', endDate: `${DAY}T13:00:00` };
  expect(await client.callTool({ name: 'SearchDoctorFreeSlotsInPeriod', arguments: period })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('beginDate') }],
  });
});

test('a clinic that one tool creates, another finds', async () => {
  const input = { name: 'Тверь Мед', address: { city: 'Тверь', street: null } };
  await client.callTool({ name: 'CreateClinic', arguments: { input } });
  const found = await client.callTool({ name: 'SearchClinicByCity', arguments: { cityName: 'твер' } });
  expect(found.structuredContent).toMatchObject({ searchClinic: { elems: [input] } });
});
