// Plays the agent: finds a clinic, one of its doctors, and that doctor's free time tomorrow.
// Then shows the backend's access rules.
import { addDays } from 'date-fns/addDays';
import { startOfTomorrow } from 'date-fns/startOfTomorrow';
import { startBackend } from './backend/start.js';
import { connectToServer } from './connect.js';
import type { SearchClinicByCityQuery, SearchDoctorByClinicIdQuery } from './dataspace-graphql.js';
import { showRules } from './demo-rules.js';
import type { Slot } from './free-slots.js';
import { startIdentityProvider } from './identity/start.js';
import { formatLocal } from './local-time.js';

const provider = await startIdentityProvider();
const backend = await startBackend({ issuer: provider.issuer });
console.log(`A stand-in for DataSpace, with sample data, is at ${backend.url}`);
const client = await connectToServer(backend.url);

async function call<TResult>(name: string, args: Record<string, unknown>): Promise<TResult> {
  console.log(`\n${name} ${JSON.stringify(args)}`);
  const result = await client.callTool({ name, arguments: args });
  if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`);
  // The client has checked it against the tool's output schema.
  return result.structuredContent as TResult;
}

try {
  console.log('\nTools');
  for (const { name, description } of (await client.listTools()).tools) console.log(`  ${name}: ${description}`);

  const { searchClinic } = await call<SearchClinicByCityQuery>('SearchClinicByCity', { cityName: 'Москва' });
  for (const { name, address } of searchClinic.elems) console.log(`  ${name}, ${address.city}, ${address.street}`);

  const clinicId = searchClinic.elems[0]?.id;
  const { searchDoctor } = await call<SearchDoctorByClinicIdQuery>('SearchDoctorByClinicId', { clinicId });
  for (const { person, specialty } of searchDoctor.elems) {
    console.log(`  ${person.firstName} ${person.lastName}, ${specialty}`);
  }

  const tomorrow = startOfTomorrow();
  const { slots } = await call<{ slots: Slot[] }>('SearchDoctorFreeSlotsInPeriod', {
    doctorId: searchDoctor.elems[0]?.id,
    beginDate: formatLocal(tomorrow),
    endDate: formatLocal(addDays(tomorrow, 1)),
  });
  for (const slot of slots) console.log(`  ${slot.beginDate} to ${slot.endDate}, ${slot.doctorScheduleId}`);

  await showRules(backend.url, provider.issuer);
} finally {
  await client.close();
  await backend.close();
  await provider.close();
}
