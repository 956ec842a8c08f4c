// The defaults of the server's plain options, and their checks.
import * as z from 'zod';
import type { ServeOptions } from './options.js';

const route = z.string().regex(/^\/[^?#\s]*$/, 'expected a path that starts with /');
const milliseconds = z.int32().nonnegative();

const settingsSchema = z.object({
  name: z.string().min(1).default('graphql-codegen-mcp'),
  version: z.string().min(1).default('1.0.0'),
  instructions: z.string().optional(),
  discovery: z.enum(['list', 'search']).default('list'),
  pageSize: z.int().positive().optional(),
  listOutOfScope: z.boolean().default(false),
  path: route.default('/mcp'),
  healthPath: z.union([route, z.literal(false)]).default('/health'),
  maxRequestBytes: z
    .int()
    .positive()
    .default(4 * 1024 * 1024),
  port: z.int().min(0).max(65_535).optional(),
  host: z.string().min(1).default('127.0.0.1'),
  drainDelayMs: milliseconds.default(0),
  drainTimeoutMs: milliseconds.default(25_000),
});

export type Settings = z.output<typeof settingsSchema>;

export function settingsOf(options: ServeOptions): Settings {
  const { data, error } = settingsSchema.safeParse(options);
  if (error) throw new TypeError(`Invalid server options:\n${z.prettifyError(error)}`);
  return data;
}
