// The reference pages have a row for each option and flag, with its default, and for nothing else.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema } from 'graphql';
import { explorerTools, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { introspectOptions } from '../../npm/explore/introspection/index.js';
import { runtimeOptions } from '../../npm/runtime/call/index.js';
import { authOptions, upstreamAuthOptions } from '../../npm/server/auth/index.js';
import { toolOptions } from '../../npm/server/define-tool/options.js';
import { parseServeOptions, type ServeOptions } from '../../npm/server/options.js';
import { root } from '../../scripts/support/paths.js';
import { run } from '../cli/command.js';
import { generate } from '../support/codegen.js';
import { createProject } from '../support/project.js';
import { PAGES } from '../support/snippets.js';
import { typeCheck } from '../support/type-check.js';
import { asCell, documented, section } from './tables.js';

const read = (file: string) => readFileSync(join(root, file), 'utf8');

/** Each option that `settle` asks for, with what it makes of one that is not among the `required`. */
function optionsOf(settle: (given: object) => object, required: object = {}): Record<string, string> {
  const asked = new Set<string>();
  const given = new Proxy(required, {
    get(target, key) {
      if (typeof key === 'string') asked.add(key);
      return Reflect.get(target, key);
    },
  });
  const settings = settle(given);
  return Object.fromEntries([...asked].map((key) => [key, key in required ? '' : asCell(Reflect.get(settings, key))]));
}

describe('the options of', () => {
  const endpoint = 'https://api.example/graphql';
  const runtime = documented('runtime.md', 'Options');
  const introspection = documented('explore.md', 'Introspection');
  const schema = buildSchema('type Query { a: Int }');

  test('createRuntime', () => {
    expect(runtime).toEqual(optionsOf((given) => runtimeOptions().parse(given), { endpoint }));
  });

  test('serve and createHandler', () => {
    const settle = (given: object) => {
      const { groups, ...server } = parseServeOptions(given as ServeOptions);
      return { ...server, ...groups[0] };
    };
    expect({ ...runtime, ...documented('server.md', 'Options'), ...documented('server.md', 'HTTP') }).toEqual(
      optionsOf(settle, { endpoint, tools: [], port: 0 }),
    );
  });

  test('auth', () => {
    const settle = (given: object) => ({ ...authOptions().parse(given).issuers[0] });
    const required = { issuer: 'https://id.example', audience: 'mcp' };
    expect(documented('server.md', '`auth`')).toEqual(optionsOf(settle, required));
  });

  test('upstreamAuth', () => {
    const required = { type: 'token-exchange', clientId: 'id', clientSecret: 'secret' };
    expect(documented('server.md', '`upstreamAuth`')).toEqual(
      optionsOf((given) => upstreamAuthOptions().parse(given), required),
    );
  });

  test('defineTool', () => {
    const required = { name: 'Tool', description: 'Does', handler() {} };
    expect(documented('server.md', '`defineTool`')).toEqual(optionsOf((given) => toolOptions().parse(given), required));
  });

  test('introspect', () => {
    expect(introspection).toEqual(optionsOf((given) => introspectOptions().parse(given)));
  });

  test('toolsFromSchema and toolsFromUrl', () => {
    const names = Object.keys({ ...documented('explore.md', 'Root-field tools'), ...introspection });
    expect(names.sort()).toEqual(Object.keys(optionsOf((given) => toolsFromSchema(schema, given))).sort());
  });

  test('explorerTools', () => {
    expect(documented('explore.md', 'Free-form queries')).toEqual(optionsOf((given) => explorerTools(schema, given)));
  });
});

describe("the plugin's tables", () => {
  const namesUnder = (heading: string) => Object.keys(documented('plugin.md', heading));

  test('have the keys of McpPluginConfig, and its findings', () => {
    const exactly = (heading: string, type: string) =>
      `(${JSON.stringify(Object.fromEntries(namesUnder(heading).map((name) => [name, 0])))}) satisfies Record<${type}, 0>;`;
    const project = createProject({
      'keys.ts': `
        import type { McpPluginConfig as Config } from 'graphql-codegen-mcp';
        type Tool = NonNullable<NonNullable<Config['tools']>[string]>;
        ${exactly('Options', 'keyof Config')}
        ${exactly('Tools', 'keyof Tool')}
        ${exactly('Variables', "keyof NonNullable<NonNullable<Tool['variables']>[string]>")}
        ${exactly('Findings', "Extract<Config['failOn'], string>")}`,
    });
    expect(typeCheck([project.path('keys.ts')])).toEqual([]);
  });

  test('give defaults that change nothing when they are set', async () => {
    const cells = Object.entries(documented('plugin.md', 'Options')).filter(([, cell]) => cell !== '');
    const config = Object.fromEntries(cells.map(([name, cell]) => [name, parse(cell.replace(/[`,]/g, ''))]));
    // So many small types that another budget would show another number of them.
    const names = Array.from({ length: 60 }, (_, index) => `part${index}`);
    const schema = `
      ${names.map((name) => `input ${name} { a: Int }`).join('\n')}
      input Filter { ${names.map((name) => `${name}: ${name}`).join(' ')} }
      enum Kind { NEW }
      type Query { "Finds." find(filter: Filter): Kind }`;
    const operations = 'query find($filter: Filter) { find(filter: $filter) }';
    const [plain, explicit] = [await generate({ schema, operations }), await generate({ schema, operations, config })];
    expect(JSON.stringify(plain.tools[0]?.inputJsonSchema)).toContain('not shown');
    expect(explicit.source).toBe(plain.source);
  });
});

const help = async (...command: string[]) => (await run(root, [...command, '--help'])).stdout;
const commands = (await help()).split('Commands:')[1]?.match(/(?<=^ {2})(?!help)\w+/gm) ?? [];

test('the command line has a section for each command', () => {
  expect(
    read('docs/cli.md')
      .match(/(?<=^## `)\w+/gm)
      ?.sort(),
  ).toEqual([...commands].sort());
});

test.for(commands)('the flags of %s', async (command) => {
  const entries = (await help(command)).replace(/\n {7,}/g, ' ').matchAll(/^ {2}(?:-\w, )?(--[\w-]+)(.*)/gm);
  // A default in words is not a value to compare.
  const flags = [...entries].map(([, flag, text = '']) => [flag, /default: "?([^"\s]+)"?\)/.exec(text)?.[1] ?? '']);
  const heading = `\`${command}\``;
  const linked = [...section('cli.md', heading).matchAll(/\(#(\w)(\w+)-flags\)/g)];
  const headings = [heading, ...linked.map(([, first = '', rest]) => `${first.toUpperCase()}${rest} flags`)];
  const rows = headings.flatMap((it) => Object.entries(documented('cli.md', it)));
  rows.push(['--help', ''], ['--version', '']);
  expect(Object.fromEntries(rows.map(([flag, cell]) => [flag, cell.replaceAll('`', '')]))).toEqual(
    Object.fromEntries(flags),
  );
});

test('the manual shows every name that a release showed', () => {
  const manual = PAGES.map(read).join('\n');
  const pinned = read('tests/compatibility/surface.ts').replace(/^(\/\/|import|\/\*\*).*/gm, '');
  // A capital starts a sample value, such as a tool's name.
  const names = pinned.match(/(?<=')[a-z][\w-]*(?=')/g) ?? [];
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(manual))).toEqual([]);
});
