import { addDays } from 'date-fns/addDays';
import { set } from 'date-fns/set';
import { startOfDay } from 'date-fns/startOfDay';

export type Address = { city: string | null; street: string | null };
export type Clinic = { id: string; name: string; address: Address };
export type Person = { id: string; firstName: string; lastName: string; email: string };
export type Doctor = { id: string; specialty: string; person: Person; clinic: Clinic };
export type Appointment = { id: string; patient: Person; beginDate: Date; endDate: Date };
export type Schedule = { id: string; doctor: Doctor; beginDate: Date; endDate: Date; appointments: Appointment[] };
export type Database = { clinics: Clinic[]; people: Person[]; doctors: Doctor[]; schedules: Schedule[] };

const DAYS_SCHEDULED = 7;

/** Made-up records. Shifts run for a week from `today`, so there are always free slots ahead. */
export function sampleData(today: Date): Database {
  const best = clinic('clinic-1', 'Бест Клиник', 'Москва', 'Новочеремушкинская ул');
  const vita = clinic('clinic-2', 'Вита Мед', 'Москва', 'Цурюпы ул');
  const neva = clinic('clinic-3', 'Нева Мед', 'Санкт-Петербург', 'Примерная ул');
  const volga = clinic('clinic-4', 'Волга Клиник', 'Казань', 'Образцовая ул');

  const anna = person('person-1', 'Анна', 'Примерова', 'anna@example.com');
  const boris = person('person-2', 'Борис', 'Образцов', 'boris@example.com');
  const vera = person('person-3', 'Вера', 'Тестова', 'vera@example.com');
  const gleb = person('person-4', 'Глеб', 'Макетов', 'gleb@example.com');

  const doctors: Doctor[] = [
    { id: 'doctor-1', specialty: 'THERAPIST', person: anna, clinic: best },
    { id: 'doctor-2', specialty: 'CARDIOLOGIST', person: boris, clinic: vita },
  ];

  const days = Array.from({ length: DAYS_SCHEDULED }, (_, index) => addDays(startOfDay(today), index));
  const schedules = doctors
    .flatMap((doctor) => days.map((day) => ({ doctor, day })))
    .map(({ doctor, day }, index): Schedule => {
      const at = (hours: number, minutes = 0): Date => set(day, { hours, minutes });
      const appointments = [
        { id: `appointment-${2 * index + 1}`, patient: vera, beginDate: at(10), endDate: at(11) },
        { id: `appointment-${2 * index + 2}`, patient: gleb, beginDate: at(12, 30), endDate: at(13) },
      ];
      return { id: `schedule-${index + 1}`, doctor, beginDate: at(9), endDate: at(14), appointments };
    });

  return { clinics: [best, vita, neva, volga], people: [anna, boris, vera, gleb], doctors, schedules };
}

function clinic(id: string, name: string, city: string, street: string): Clinic {
  return { id, name, address: { city, street } };
}

function person(id: string, firstName: string, lastName: string, email: string): Person {
  return { id, firstName, lastName, email };
}
