import { realpathSync } from 'node:fs';
import { mkdir, readdir, readFile, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { pack } from '../../scripts/support/pack.js';
import { filesIn, root } from '../../scripts/support/paths.js';
import { createProject } from '../support/project.js';
import { expectedOutput, expectReadmeToWork, generateAndRun, install, temporaryFolder } from './user-project.js';

const folder = await temporaryFolder();
const project = join(folder, 'project');
const installed = join(project, 'node_modules/graphql-codegen-mcp');
const withoutRust = { PATH: join(folder, 'bin'), XDG_CACHE_HOME: join(folder, 'cache') };
const inCheckout = execa({ cwd: root, preferLocal: true });
let tarball: string;

beforeAll(async () => {
  await mkdir(withoutRust.PATH);
  for (const command of ['node', 'npm', 'npx', 'sh']) {
    const { stdout: path } = await execa('sh', ['-c', `command -v ${command}`]);
    await symlink(path, join(withoutRust.PATH, command));
  }
  tarball = await pack(folder);
  await install(project, tarball, withoutRust);
});

describe('the packed tarball', () => {
  test("runs the README's first example", () => expectReadmeToWork(project, withoutRust));

  test.for(['module', 'commonjs'] as const)('works without Rust in a project of type %s', async (format) => {
    expect(await generateAndRun(project, format, withoutRust)).toEqual(expectedOutput(format));
  });

  test('exports the directives for editors', async () => {
    const path = createRequire(join(project, 'package.json')).resolve('graphql-codegen-mcp/directives.graphql');
    expect(await readFile(path, 'utf8')).toContain('directive @mcpTool');
  });

  test("has the schema of the server's file where an editor's comment and an import both find it", () => {
    const path = createRequire(join(project, 'package.json')).resolve('graphql-codegen-mcp/mcp.schema.json');
    expect(path).toBe(realpathSync(join(installed, 'mcp.schema.json')));
  });

  test('says what to install for a store and for telemetry', async () => {
    const server = { endpoint: 'http://127.0.0.1:1/graphql', store: 'redis://127.0.0.1:1' };
    const file = JSON.stringify({ schema: 'schema.graphql', documents: 'a.graphql', server });
    const { directory } = createProject({
      'mcp.yml': file,
      'schema.graphql': 'type Query { a: Int }',
      'a.graphql': 'query A { a }',
    });
    const env = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:1' };
    const options = { cwd: directory, env, input: '', reject: false };
    const { stderr, exitCode } = await execa(
      process.execPath,
      [join(installed, 'dist/cli/index.js'), 'start'],
      options,
    );
    expect(stderr).toMatch(/`npm install @opentelemetry\/sdk-node`.*`npm install @redis\/client`/s);
    expect(exitCode).toBe(2);
  });

  test('names no folder of the machine that built it', async () => {
    const entries = await readdir(join(installed, 'dist'), { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    expect(files).toContain(join(installed, 'dist/wasm/engine.wasm'));
    for (const file of files) {
      const content = await readFile(file);
      const leaks = [root, join(homedir(), '/')].filter((path) => content.includes(path));
      expect(leaks, file).toEqual([]);
    }
  });

  test('holds none of the tests beside the source', () => {
    expect(filesIn(installed).filter((file) => file.includes('.test.'))).toEqual([]);
  });

  test('passes publint', async () => {
    await inCheckout`publint run ${tarball} --strict`;
  });

  test('has the right types under every module resolution', async () => {
    await inCheckout`attw ${tarball} --no-definitely-typed --exclude-entrypoints directives.graphql mcp.schema.json`;
  });
});
