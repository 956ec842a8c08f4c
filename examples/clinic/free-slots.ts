import { addHours } from 'date-fns/addHours';
import { formatLocal } from './local-time.js';

export type Period = { beginDate: string; endDate: string };
export type Shift = Period & { id: string; appointmentList: { elems: Period[] } };
export type Slot = Period & { doctorScheduleId: string };

/** Cuts each shift into whole hours from its start, and keeps those in `period` that are neither booked nor past. */
export function freeSlots(shifts: Shift[], period: Period, now: Date): Slot[] {
  return shifts
    .flatMap((shift) => hoursOf(shift).filter((slot) => !shift.appointmentList.elems.some(overlaps(slot))))
    .filter((slot) => begin(slot) >= now && begin(slot) >= begin(period) && end(slot) <= end(period))
    .sort((a, b) => begin(a).getTime() - begin(b).getTime());
}

function hoursOf(shift: Shift): Slot[] {
  const slots: Slot[] = [];
  for (let from = begin(shift); addHours(from, 1) <= end(shift); from = addHours(from, 1)) {
    slots.push({ doctorScheduleId: shift.id, beginDate: formatLocal(from), endDate: formatLocal(addHours(from, 1)) });
  }
  return slots;
}

const begin = (period: Period): Date => new Date(period.beginDate);
const end = (period: Period): Date => new Date(period.endDate);
const overlaps = (a: Period) => (b: Period) => begin(a) < end(b) && begin(b) < end(a);
