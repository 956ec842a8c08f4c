// Operations as editors on Windows save them, through the real host.
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OUTPUT, PLUGIN, runCodegen } from '../support/codegen.js';
import { createProject } from '../support/project.js';

const query = (city: string) => `\nquery clinics { clinics(city: "${city}") }`;
const inTag = (text: string) => `import gql from 'graphql-tag'; export const q = gql\`${text}\`;`;
const latin1 = (text: string) => Buffer.from(text, 'latin1');
/** Москва in Windows-1251. */
const MOSCOW = '\xcc\xee\xf1\xea\xe2\xe0';

/** The first file is the document. */
function generateFrom(files: Record<string, Buffer | string>) {
  const project = createProject({ 'schema.graphql': 'type Query { clinics(city: String): Int }' });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(project.path(name), bytes);
  const documents = Object.keys(files).slice(0, 1);
  const generates = { [OUTPUT]: { plugins: [PLUGIN] } };
  return runCodegen(project, { schema: 'schema.graphql', documents, generates, config: { skipGraphQLImport: false } });
}

test.each<[string, Record<string, Buffer | string>]>([
  ['a.graphql:2:33: error: this file', { 'a.graphql': latin1(query('São Paulo')) }],
  ['a.graphql:2:32: error: this file', { 'a.graphql': latin1(query(MOSCOW)) }],
  ['a.graphql:1:3: error: this file', { 'a.graphql': latin1(`# À Paris${query('Paris')}`) }],
  ['a.ts:2:33: error: this file', { 'a.ts': latin1(inTag(query('São Paulo'))) }],
  [
    'a.graphql:1:1: error: an imported file',
    {
      'a.graphql': '#import "./b.graphql"\nquery clinics { ...F }',
      'b.graphql': latin1('fragment F on Query { clinics(city: "São Paulo") }'),
    },
  ],
])('a file that is not UTF-8 is refused: %s', async (start, files) => {
  const { error, outputs } = await generateFrom(files);
  expect(error?.message).toContain(`${start} is not UTF-8`);
  expect(outputs).toEqual({});
});

test.each<[string, Record<string, Buffer | string>]>([
  ['São Paulo', { 'a.graphql': `\uFEFF${query('São Paulo')}` }],
  ['\uFFFD', { 'a.graphql': query('\uFFFD') }],
  ['Paris', { 'a.ts': latin1(`// À Paris\n${inTag(query('Paris'))}`) }],
])('%s is sent as it was written', async (city, files) => {
  expect((await generateFrom(files)).outputs[OUTPUT]).toContain(`"${city}"`);
});
