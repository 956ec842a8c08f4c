// `start` reads the folders of prompts, resources and skills again when it reloads.
import { rmSync } from 'node:fs';
import type { Client } from '@modelcontextprotocol/client';
import { SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import type { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { type ClientKind, MODERN, toolNames } from '../server/clients.js';
import { prompt, skill } from '../server/content.js';
import { createProject, type Project } from '../support/project.js';
import { command, SHELF, UNUSED_URL } from './command.js';
import { eventually, follow } from './dev-session.js';

const KINDS = ['SDK 2 on 2025-11-25', MODERN] as const;

function createShop(server: object = {}): Project {
  const folders = { prompts: 'prompts', resources: 'handbook', skills: 'skills' };
  const sources = { schema: 'schema.graphql', documents: 'motto.graphql' };
  return createProject({
    'mcp.yml': stringify({ ...sources, server: { endpoint: UNUSED_URL, ...folders, ...server } }),
    'schema.graphql': SHELF,
    'motto.graphql': '# Gives the motto\nquery motto { motto }',
    'prompts/.keep': '',
    'handbook/old.md': 'Old',
    'skills/kind/SKILL.md': skill('kind'),
  });
}

/** A client, and the lists but the tools' that it has been told of. */
async function listen(target: Parameters<typeof follow>[0], kind: ClientKind) {
  const { client } = await follow(target, kind);
  if (kind === MODERN) await client.listen({ promptsListChanged: true, resourcesListChanged: true });
  const heard: string[] = [];
  for (const list of ['prompts', 'resources'] as const) {
    client.setNotificationHandler(`notifications/${list}/list_changed`, () => void heard.push(list));
  }
  return { client, heard };
}

async function contentOf(client: Client) {
  const [{ prompts }, { resources }] = [await client.listPrompts(), await client.listResources()];
  return [...prompts, ...resources].map(({ name }) => name).join(' ');
}

async function expectReloads(project: Project, reload: () => void, listeners: Awaited<ReturnType<typeof listen>>[]) {
  async function expectChange(list: string, names: string): Promise<void> {
    reload();
    for (const { client, heard } of listeners) {
      await eventually(() => expect(heard).not.toEqual([]));
      expect(await contentOf(client)).toBe(names);
      expect(heard.splice(0)).toEqual([list]);
    }
  }
  project.write({ 'prompts/a.md': prompt('A'), 'prompts/b.md': prompt('B') });
  await expectChange('prompts', 'a b kind old.md');
  rmSync(project.path('prompts/a.md'));
  await expectChange('prompts', 'b kind old.md');
  rmSync(project.path('handbook/old.md'));
  project.write({ 'handbook/new.md': 'New' });
  await expectChange('resources', 'b kind new.md');
  project.write({ 'skills/kind/SKILL.md': skill('kind', 'Be brief.') });
  await expectChange('resources', 'b kind new.md');
  for (const { client } of listeners) {
    const skills = new SkillsClient(client);
    const { skill: kind } = await skills.get('skill://kind/SKILL.md');
    expect(await skills.read(kind)).toMatchObject({ text: expect.stringContaining('Be brief.') });
  }
}

test.each(KINDS)('on stdio, %s hears which list has changed', async (kind) => {
  const project = createShop();
  const listener = await listen({ script: command, args: ['start', project.path('mcp.yml')] }, kind);
  const pid = (listener.client.transport as StdioClientTransport).pid ?? expect.unreachable();
  await expectReloads(project, () => process.kill(pid, 'SIGHUP'), [listener]);
});

test('on HTTP, clients hear which list has changed, and a mistake changes neither files nor tools', async () => {
  const project = createShop({ port: 0 });
  const child = execa(command, ['start', project.path('mcp.yml')], { reject: false });
  onTestFinished(() => void child.kill('SIGKILL'));
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const url = await eventually(() => /Listening on (\S+)\n/.exec(log)?.[1] ?? expect.unreachable(log));
  const [legacy, modern] = [await listen(url, KINDS[0]), await listen(url, MODERN)];
  await expectReloads(project, () => child.kill('SIGHUP'), [legacy, modern]);

  project.write({ 'motto.graphql': 'query other { motto }', 'prompts/c.md': prompt('C'), 'skills/x/SKILL.md': 'X' });
  child.kill('SIGHUP');
  await eventually(() => expect(log).toMatch(/x\/SKILL\.md.*\n.*Nothing was reloaded/));
  expect([await toolNames(legacy.client), await contentOf(legacy.client)]).toEqual([['Motto'], 'b kind new.md']);
});

test('--watch sees a new file in a folder', async () => {
  const project = createShop();
  const args = ['start', '--watch', project.path('mcp.yml')];
  const { client } = await listen({ script: command, args }, MODERN);
  project.write({ 'skills/new/SKILL.md': skill('new') });
  await eventually(async () => expect(await contentOf(client)).toBe('kind new old.md'));
});
