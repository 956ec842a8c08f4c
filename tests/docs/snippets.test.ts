// The checks share this one file, so that its last test knows what they cover between them.
import './checks/codegen.js';
import './checks/typescript.js';
import './checks/output.js';
import './checks/commands.js';
import './checks/example.js';
import './checks/agents.js';
import './checks/existing-app.js';
import './checks/server-file.js';
import './checks/prompts.js';
import './checks/shipping.js';
import './checks/views.js';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { SNIPPETS } from '../support/snippets.js';
import { cover, uncovered } from './coverage.js';

const NOT_RUN_HERE = [
  ['README.md', 'npm install graphql-codegen-mcp', 'tests/package runs it, with the tarball and with a git URL'],
  ['README.md', 'npm install --save-dev', 'the same'],
  ['README.md', /^npx graphql-codegen$/, 'the same'],
  ['README.md', 'npx tsx server.mts', 'the same'],
  ['README.md', 'npm run demo', 'it rebuilds dist/; tests/example/demo.test.ts runs the demo itself'],
  ['README.md', 'npm test', 'it runs this file'],
  ['docs/architecture.md', '─ engine ─', 'it is a diagram'],
  ['docs/architecture.md', 'observe ->', 'the same'],
  ['docs/architecture.md', '$output<', 'it is a sketch; crate/tests/fixtures has whole modules'],
  ['docs/performance.md', 'npm run bench', 'it takes minutes, and rewrites the chart'],
  ['examples/clinic/README.md', 'python3 -m venv', "it needs a registry; the tests' own environment stands in"],
  ['docs/shipping.md', 'docker build', "it needs an engine; tests/shipping follows the Dockerfile's steps"],
  ['docs/shipping.md', 'docker run', 'the same'],
  ['docs/shipping.md', 'mcpb pack', 'tests/shipping runs it, on an install'],
  ['docs/review.md', '# codegen.yml', 'tests/review/cli.test.ts runs it in a git repository'],
  ['docs/review.md', '# .github/workflows', 'the same, for its last two steps'],
  ['docs/review.md', 'Breaking', 'tests/review/cli.test.ts compares it with real output'],
  ['docs/views.md', '// order.ts', 'it needs a browser; tests/views type-checks, builds and drives it'],
  ['docs/views.md', '// build-view.mjs', 'the same'],
] as const;

for (const [page, part] of NOT_RUN_HERE) cover(page, part);

test('each `npm run` in a snippet names a script', () => {
  const named = SNIPPETS.flatMap(({ text }) => text.match(/(?<=npm run )\S+/g) ?? []);
  expect(Object.keys(manifest.scripts)).toEqual(expect.arrayContaining(named));
});

test('each snippet has a check in tests/docs/checks, or a reason in NOT_RUN_HERE', () => {
  expect(uncovered().map(({ place, text }) => `${place} ${text.split('\n')[0]}`)).toEqual([]);
});
