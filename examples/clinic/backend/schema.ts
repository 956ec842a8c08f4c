import { readFileSync } from 'node:fs';
import type { GraphQLResolveInfo, GraphQLSchema, ValueNode } from 'graphql';
import { createGraphQLError, createSchema } from 'graphql-yoga';
import * as z from 'zod';
import { formatLocal } from '../local-time.js';
import type { Access } from './access.js';
import type { Address, Clinic, Database, Schedule } from './sample-data.js';
import { type SearchArguments, search } from './search.js';

const ENTITIES = ['Clinic', 'Person', 'Doctor', 'DoctorSchedule', 'Appointment'];
const DateTimeText = z.iso.datetime({ local: true });

type CreateClinicArguments = { input: { name: string; address?: Partial<Address> | null } };

/** Puts resolvers over `database` behind schema.graphql. */
export function executableSchema(database: Database): GraphQLSchema {
  return createSchema({
    typeDefs: readFileSync(new URL('../schema.graphql', import.meta.url), 'utf8'),
    resolvers: {
      Query: {
        searchClinic: collection(() => database.clinics),
        searchPerson: collection(() => database.people),
        searchDoctor: collection(() => database.doctors),
        searchDoctorSchedule: collection(() => database.schedules),
      },
      _E_DoctorSchedule: { appointmentList: collection((schedule: Schedule) => schedule.appointments) },
      Mutation: { packet: () => ({}) },
      _Packet: {
        createClinic(_: unknown, { input }: CreateClinicArguments): Clinic {
          const id = `clinic-${database.clinics.length + 1}`;
          const clinic = { id, name: input.name, address: { city: null, street: null, ...input.address } };
          database.clinics.push(clinic);
          return clinic;
        },
      },
      _DateTime: {
        serialize: formatLocal,
        parseValue: parseDateTime,
        parseLiteral: (node: ValueNode) => parseDateTime('value' in node ? node.value : undefined),
      },
      ...Object.fromEntries(ENTITIES.map((name) => [name, { __resolveType: () => `_E_${name}` }])),
    },
  });
}

function collection<Parent>(rowsOf: (parent: Parent) => object[]) {
  return (parent: Parent, args: SearchArguments, access: Access, info: GraphQLResolveInfo) =>
    search(access.visibleRows(rowsOf(parent), info), args, info);
}

function parseDateTime(value: unknown): Date {
  const { data } = DateTimeText.safeParse(value);
  if (!data) throw createGraphQLError('A _DateTime looks like 2030-01-31T09:00:00');
  // As in DataSpace, a Z is dropped and the time is not converted.
  return new Date(data.replace(/Z$/, ''));
}
