import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import type { Client } from '@modelcontextprotocol/client';
import { SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import { execa } from 'execa';
import { createHandler, type Registry } from 'graphql-codegen-mcp/server';
import { describe, expect, test, vi } from 'vitest';
import { toolMentions } from '../../npm/server/content/index.js';
import type { Files } from '../support/project.js';
import { watchStderr } from '../support/stderr.js';
import { CLIENTS, connect, MODERN, rawRequest, rawResult } from './clients.js';
import { prompt, skill, withFolders } from './content.js';
import { serverScript, startServer } from './servers.js';

const APOLLO = `
---
name: check_order_history
description: "Look up a user's recent orders"
author: Ann
arguments:
  - name: email
    description: The user's email
    required: true
  - name: constructor
---

1. GetUserByEmail(email={{email}}) → {{ email }}
2. In C:\\{{constructor}}, keep \\{{word}}, {{ user.name }} and {"a":{"b":1}}.
`;
const PNG = Buffer.from('89504e470d0a1a0a0000', 'hex');
const endpoint = 'https://api.example/graphql';

const textOf = async (client: Client, name: string, values?: Record<string, string>) =>
  ((await client.getPrompt({ name, arguments: values })).messages[0]?.content as { text: string } | undefined)?.text;
const read = async (client: Client, uri: string) => (await client.readResource({ uri })).contents[0];
const resourceNames = async (client: Client) => (await client.listResources()).resources.map(({ name }) => name);
const served = async (options: object) => connect(MODERN, (await startServer(options)).url);

describe.each(['HTTP', 'stdio'])('on %s', (transport) => {
  const { project, folders } = withFolders({
    'prompts/history.md': APOLLO,
    'prompts/windows.md': `\uFEFF${prompt('One\nTwo', 'title: Two lines').replaceAll('\n', '\r\n')}`,
    'prompts/notes.txt': 'no prompt',
    'prompts/drafts/old.md': 'no prompt',
    'resources/policies/Возврат #1, 50%?.md': '\uFEFF# Refunds\r\n',
    'skills/refunds/SKILL.md': `\uFEFF${skill('refunds').replaceAll('\n', '\r\n')}`,
    'skills/refunds/.env': 'secret',
  });
  writeFileSync(project.path('resources/logo.png'), PNG);
  writeFileSync(project.path('skills/refunds/form.png'), PNG);

  test.each(CLIENTS)('%s gets the prompts, the resources and the skills', async (kind) => {
    const client = await connect(
      kind,
      transport === 'HTTP' ? (await startServer(folders)).url : serverScript({ ...folders, endpoint }),
    );

    expect((await client.listPrompts()).prompts).toEqual([
      {
        name: 'check_order_history',
        description: "Look up a user's recent orders",
        arguments: [
          { name: 'email', description: "The user's email", required: true },
          { name: 'constructor', required: false },
        ],
      },
      { name: 'windows', title: 'Two lines', arguments: [] },
    ]);
    expect(await textOf(client, 'windows')).toBe('One\nTwo');
    expect(
      await textOf(client, 'check_order_history', { email: '$& {{constructor}}', constructor: '\\{{email}}' }),
    ).toBe(
      '1. GetUserByEmail(email=$& {{constructor}}) → $& {{constructor}}\n' +
        '2. In C:\\\\{{email}}, keep {{word}}, {{ user.name }} and {"a":{"b":1}}.',
    );
    expect(await textOf(client, 'check_order_history', { email: 'a' })).toContain('In C:\\, keep');
    await expect(textOf(client, 'check_order_history', { emial: 'a' })).rejects.toThrow(
      /email is required.*no argument emial/,
    );

    const { resources } = await client.listResources();
    expect(resources.map(({ uri: _, ...listed }) => listed)).toEqual([
      { name: 'refunds', description: 'A skill', mimeType: 'text/markdown', size: expect.any(Number) },
      { name: 'logo.png', mimeType: 'image/png', size: 10 },
      { name: 'policies/Возврат #1, 50%?.md', mimeType: 'text/markdown', size: 10 },
    ]);
    expect(await Promise.all(resources.map(({ uri }) => read(client, uri)))).toMatchObject([
      { uri: 'skill://refunds/SKILL.md', text: expect.stringContaining('Be kind.') },
      { uri: 'resource:///logo.png', mimeType: 'image/png', blob: PNG.toString('base64') },
      { mimeType: 'text/markdown', text: '# Refunds\n' },
    ]);
    await expect(read(client, 'skill://refunds/.env')).rejects.toThrow('not found');

    if (kind.startsWith('SDK 1')) return;
    const skills = new SkillsClient(client);
    const { skill: refunds } = await skills.get('skill://refunds/SKILL.md');
    expect((await skills.list()).skills).toEqual([refunds]);
    expect(await skills.read(refunds, 'form.png')).toMatchObject({ bytes: new Uint8Array(PNG) });
  });
});

test('a resource has the type of its extension, and is text only if its bytes are', async () => {
  const cases: [name: string, content: string | Buffer, mimeType: string, sentAs: string][] = [
    ['a.JSON', '{}', 'application/json', 'text'],
    ['a.ts', 'let a', 'text/typescript', 'text'],
    ['a.graphql', '{ a }', 'application/graphql', 'text'],
    ['empty.md', '', 'text/markdown', 'text'],
    ['zip', 'no extension', 'text/plain', 'text'],
    ['a.unknown', PNG, 'application/octet-stream', 'blob'],
    ['a.pdf', '%PDF-1.4\r\n', 'application/pdf', 'blob'],
    ['a.xlsx', PNG, 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'blob'],
    ['utf16.csv', Buffer.from('a,b', 'utf16le'), 'text/csv', 'blob'],
  ];
  const { project, folders } = withFolders({ 'resources/.keep': '' });
  for (const [name, content] of cases) writeFileSync(project.path(`resources/${name}`), content);
  const client = await served(folders);
  for (const [name, content, mimeType, sentAs] of cases) {
    const uri = `resource:///${name}`;
    const sent = Buffer.from(content).toString(sentAs === 'text' ? 'utf8' : 'base64');
    expect(await read(client, uri)).toEqual({ uri, mimeType, [sentAs]: sent });
  }
});

test('nothing hidden or outside a folder is served', async () => {
  const { project, folders } = withFolders({
    'outside/secret.md': prompt('secret'),
    'resources-private/secret.md': 'secret',
    'prompts/.draft.md': prompt('secret'),
    'resources/docs/a.md': 'A',
    'resources/.env': 'secret',
    'resources/.git/config': 'secret',
    'skills/kind/SKILL.md': skill('kind'),
  });
  const links = {
    'prompts/out.md': '../outside/secret.md',
    'skills/kind/out.md': '../../outside/secret.md',
    'resources/out.md': '../outside/secret.md',
    'resources/out': '../outside',
    'resources/private': '../resources-private',
    'resources/env.txt': '.env',
    'resources/git': '.git',
    'resources/docs/up': '..',
    'resources/self': 'self',
    'resources/gone.md': 'nowhere',
    'resources/same.md': 'docs/a.md',
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, project.path(link));
  const { url, logged } = await startServer(folders);
  const client = await connect(MODERN, url);

  expect((await client.listPrompts()).prompts).toEqual([]);
  expect(await resourceNames(client)).toEqual(['kind', 'docs/a.md', 'same.md']);
  expect(logged()).toContain('env.txt is not served');
  const paths = ['.env', 'env.txt', 'out/secret.md', '../outside/secret.md', '..%2Foutside%2Fsecret.md', '%', 'docs'];
  for (const uri of [...paths.map((path) => `resource:///${path}`), 'skill://kind/out.md']) {
    await expect(read(client, uri)).rejects.toThrow('not found');
  }
});

test('a folder may be a link, or a mounted ConfigMap', async () => {
  const version = '..2026_01_02_03_04_05.678';
  const { project } = withFolders({ [`mount/${version}/a.md`]: 'A' });
  symlinkSync(version, project.path('mount/..data'));
  symlinkSync('..data/a.md', project.path('mount/a.md'));
  symlinkSync('mount', project.path('.link'));
  expect(await resourceNames(await served({ resources: project.path('.link') }))).toEqual(['a.md']);
});

test('the folders and `register` add up, and may not share a name', async () => {
  const { folders } = withFolders({ 'prompts/filed.md': prompt('Filed'), 'resources/a.md': 'A' });
  const naming = (name: string) => (server: Registry) => {
    server.registerPrompt(name, {}, () => ({ messages: [{ role: 'user', content: { type: 'text', text: 'Own' } }] }));
    server.registerResource('own', 'notes://own', {}, ({ href }) => ({ contents: [{ uri: href, text: 'Own' }] }));
  };
  const client = await served({ ...folders, register: naming('own') });
  expect([await textOf(client, 'own'), await textOf(client, 'filed')]).toEqual(['Own', 'Filed']);
  expect(await resourceNames(client)).toEqual(['own', 'a.md']);
  await expect(served({ ...folders, register: naming('filed') })).rejects.toThrow(/filed\.md: .* already registered/);
});

test('the lists may be cached, unless `register` adds to them', async () => {
  const { folders } = withFolders({ 'prompts/a.md': prompt('A'), 'resources/a.md': 'A' });
  const named = { ...folders, name: 'desk' };
  const [fixed, registered] = [await startServer(named), await startServer({ ...named, register() {} })];
  for (const method of ['prompts/list', 'resources/list']) {
    expect(await rawResult(fixed.url, method)).toMatchObject({ ttlMs: 60_000 });
    expect(await rawResult(registered.url, method)).toMatchObject({ ttlMs: 0, cacheScope: 'private' });
  }
});

test('the CommonJS build serves them on a Node that cannot require an ES module', async () => {
  const files = { 'prompts/a.md': prompt('A'), 'resources/a.md': 'A', 'skills/a/SKILL.md': skill('a') };
  const { project, folders } = withFolders(files);
  const script = `require('graphql-codegen-mcp/server').serve(${JSON.stringify({ tools: [], endpoint, ...folders })})`;
  const flags = ['--no-experimental-require-module', '--input-type=commonjs'];
  const ran = await execa(process.execPath, [...flags, '-e', script], { cwd: project.directory, input: '' });
  expect(ran.stderr).toBe('');
});

const many = (count: number, folder: string): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/${1000 + at}`, '']));

test.each<[RegExp, Files]>([
  [/a\.md:5: \{\{ordr\}\} names no argument/, { 'prompts/a.md': prompt('\n{{ordr}}', 'arguments: [{ name: order }]') }],
  [/a\.md:1: a prompt must start with front matter/, { 'prompts/a.md': 'Hello' }],
  [/a\.md:1: a prompt must start with front matter/, { 'prompts/a.md': '---\nname: a\nHello' }],
  [/a\.md:3: the front matter is not valid YAML/, { 'prompts/a.md': prompt('Hi', 'name: a\ndescription: b: c') }],
  [/a\.md: the front matter is not valid YAML/, { 'prompts/a.md': prompt('Hi', 'description: *Note*') }],
  [/a\.md: the front matter must have keys/, { 'prompts/a.md': prompt('Hi', 'A prompt') }],
  [/a\.md: arguments\[0\] must be an object/, { 'prompts/a.md': prompt('Hi', 'arguments: [order]') }],
  [
    /a\.md: .*requried should be `required`/,
    { 'prompts/a.md': prompt('Hi', 'arguments: [{ name: a, requried: true }]') },
  ],
  [/a\.md: two arguments have the name b/, { 'prompts/a.md': prompt('Hi', 'arguments: [{ name: b }, { name: b }]') }],
  [/a\.md:4: the prompt has no text/, { 'prompts/a.md': prompt('') }],
  [/a\.md is not UTF-8/, { 'prompts/a.md': '-\0-\0-\0' }],
  [/b\.md: .*a\.md also has the name a/, { 'prompts/a.md': prompt('Hi'), 'prompts/b.md': prompt('Hi', 'name: a') }],
  [/skills\/a\/SKILL\.md: frontmatter name "b" must match .*"a"$/, { 'skills/a/SKILL.md': skill('b') }],
  [/SKILL\.md: `skills` must name the folder above/, { 'skills/SKILL.md': skill('a') }],
  [/skills\/a: 513 files .* decline it\.$/, { 'skills/a/SKILL.md': skill('a'), ...many(512, 'skills/a') }],
  [/3000 takes .*resources past 2000 files/, many(2001, 'resources')],
  [/`prompts` names .*prompts, which is not a folder/, { prompts: 'a file' }],
])('start-up stops with %s', async (fault, files) => {
  await expect(startServer(withFolders(files).folders)).rejects.toThrow(fault);
});

test('start-up stops at a file or a folder that is too large', async () => {
  const { project, folders } = withFolders(many(13, 'resources'));
  for (const file in many(13, 'resources')) truncateSync(project.path(file), 5 * 2 ** 20);
  await expect(startServer(folders)).rejects.toThrow(/1012 takes .*resources past 64 MiB/);
  truncateSync(project.path('resources/1000'), 5 * 2 ** 20 + 1);
  await expect(startServer(folders)).rejects.toThrow('1000 is larger than 5 MiB');
});

describe('createHandler', () => {
  const handlerOf = (folders: object) => createHandler({ tools: [], endpoint, ...folders });

  test('serves the folders from its first request', async () => {
    const handler = handlerOf(withFolders({ 'prompts/a.md': prompt('Hello') }).folders);
    const response = await handler(new Request('http://localhost/mcp', rawRequest('prompts/get', { name: 'a' })));
    expect(await response.text()).toContain('"text":"Hello"');
  });

  test('throws for a missing folder, and where there are no files', () => {
    const { project } = withFolders({});
    const skills = project.path('skills');
    expect(() => handlerOf({ skills })).toThrow(`\`skills\` names ${skills}, which is not a folder`);
    mkdirSync(skills);
    const modules = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
    try {
      expect(() => handlerOf({ skills })).toThrow('needs the files of Node');
    } finally {
      modules.mockRestore();
    }
  });

  test('is never healthy with a faulty file', async () => {
    const stderr = watchStderr();
    const handler = handlerOf(withFolders({ 'prompts/a.md': prompt('{{b}}') }).folders);
    const response = await handler(new Request('http://localhost/health'));
    expect([response.status, await response.text()]).toEqual([500, expect.not.stringContaining('a.md')]);
    expect(stderr.mock.calls[0]?.[0]).toContain('a.md:4: {{b}} names no argument');
  });
});

test('the tools that prompts and skills name are found with their places', async () => {
  const { project, folders } = withFolders({
    'prompts/history.md': APOLLO,
    'resources/a.md': 'Call `Old`.',
    'skills/refunds/SKILL.md': skill('refunds', 'Use the `Order` tool.'),
    'skills/refunds/more/steps.md': '\nCall `Refund`.',
    'skills/refunds/run.py': '# Call `Main`.',
  });
  expect(await toolMentions(folders, ['Order'])).toEqual([
    { tool: 'GetUserByEmail', file: project.path('prompts/history.md'), line: 13 },
    { tool: 'Order', file: project.path('skills/refunds/SKILL.md'), line: 5 },
    { tool: 'Refund', file: project.path('skills/refunds/more/steps.md'), line: 2 },
  ]);
});
