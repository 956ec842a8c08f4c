import { expect, test } from 'vitest';
import { freeSlots, type Period, type Shift } from '../../examples/clinic/free-slots.js';

const at = (time: string): string => `2030-01-31T${time}:00`;

function period(range: string): Period {
  return { beginDate: at(range.slice(0, 5)), endDate: at(range.slice(6)) };
}

function shift(id: string, range: string, booked: string[] = []): Shift {
  return { id, ...period(range), appointmentList: { elems: booked.map(period) } };
}

interface Day {
  works?: string;
  booked?: string[];
  asked?: string;
  now?: string;
}

test.each<[string, Day, string[]]>([
  ['an empty shift is all free', {}, ['09:00', '10:00', '11:00']],
  ['an appointment leaves the slots that only touch it', { booked: ['10:00-11:00'] }, ['09:00', '11:00']],
  ['an appointment inside a slot takes it', { booked: ['10:15-10:30'] }, ['09:00', '11:00']],
  ['an appointment across two slots takes both', { booked: ['09:45-10:15'] }, ['11:00']],
  ['an appointment around the shift takes it all', { booked: ['08:00-13:00'] }, []],
  ['every appointment counts', { booked: ['11:00-11:30', '09:00-09:30'] }, ['10:00']],
  ['a slot that has begun is past', { now: '09:01' }, ['10:00', '11:00']],
  ['a slot that begins now is not', { now: '10:00' }, ['10:00', '11:00']],
  ['a shift that is over has none', { now: '12:00' }, []],
  ['a slot may fill the period exactly', { asked: '10:00-11:00' }, ['10:00']],
  ['a slot partly outside the period is left out', { asked: '09:30-11:30' }, ['10:00']],
  ['a reversed period has none', { asked: '12:00-09:00' }, []],
  ["hours count from the shift's start, and a remainder is no slot", { works: '09:30-12:00' }, ['09:30', '10:30']],
])('%s', (_, { works = '09:00-12:00', booked = [], asked = '00:00-23:59', now = '00:00' }, starts) => {
  const slots = freeSlots([shift('a', works, booked)], period(asked), new Date(at(now)));
  expect(slots.map((slot) => slot.beginDate)).toEqual(starts.map(at));
});

test('slots come in order of time, each with its shift', () => {
  const shifts = [shift('late', '15:00-16:00'), shift('early', '09:00-10:00')];
  expect(freeSlots(shifts, period('00:00-23:59'), new Date(at('00:00')))).toEqual([
    { doctorScheduleId: 'early', ...period('09:00-10:00') },
    { doctorScheduleId: 'late', ...period('15:00-16:00') },
  ]);
});

test('a night shift runs past midnight', () => {
  const night = { beginDate: '2030-01-31T23:00:00', endDate: '2030-02-01T01:00:00' };
  const slots = freeSlots([{ id: 'a', ...night, appointmentList: { elems: [] } }], night, new Date(at('00:00')));
  expect(slots.map((slot) => slot.endDate)).toEqual(['2030-02-01T00:00:00', '2030-02-01T01:00:00']);
});
