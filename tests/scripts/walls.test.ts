// The sandbox's limits, and where it can run.
import { setMaxListeners } from 'node:events';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { build } from 'esbuild';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, MODERN } from '../server/clients.js';
import { notes } from '../server/notes.js';
import { eventually, serverScript } from '../server/servers.js';
import { startScripts } from './support.js';

test('a script has nothing of the host, and leaves nothing', async () => {
  const { value, error } = await startScripts();
  const names = ['process', 'require', 'fetch', 'Buffer', 'WebAssembly', 'std', 'os'];
  const probe = `tools.Echo.constructor('return [${names.map((name) => `typeof ${name}`)}]')()`;
  expect(await value(`globalThis.left = Object.prototype.left = 1; return ${probe}`)).toEqual(
    names.map(() => 'undefined'),
  );
  expect(await value('return [typeof left, typeof {}.left]')).toEqual(['undefined', 'undefined']);
  expect(await error('await import("node:fs")')).toContain('only standard JavaScript');
});

test('a CommonJS server runs scripts, in UTC whatever its own time zone', async () => {
  notes.project.write({
    'server.cjs': `
      process.env.TZ = 'America/Los_Angeles';
      const { defineTool, serve } = require('graphql-codegen-mcp/server');
      const hour = defineTool({ name: 'Hour', description: 'Tells', handler: () => String(new Date(0).getHours()) });
      serve({ tools: [hour], endpoint: '${endpoint}', scripts: true });`,
  });
  const client = await connect(MODERN, { script: notes.project.path('server.cjs') });
  const code = 'return [await tools.Hour(), new Date("2024-03-01T00:00Z").getMonth(), new Date(2024, 2, 1)]';
  const { structuredContent } = await client.callTool({ name: 'run_script', arguments: { code } });
  expect(structuredContent).toEqual({ result: ['16', 2, '2024-03-01T00:00:00.000Z'] });
});

test('an endless loop is stopped, and holds up no other call or script', async () => {
  const { error, value, client, api } = await startScripts();
  const endless = error('await tools.Echo();\nfor (;;) try { for (;;) {} } catch {}');
  await eventually(() => expect(api.requests).toHaveLength(1));
  const others = Promise.all([client.callTool({ name: 'Echo' }), value('return 2')]);
  expect(await Promise.race([endless, others])).toMatchObject([{ structuredContent: { echo: 'done' } }, 2]);
  expect(await endless).toMatch(/computed for over 10 s. Look for a loop/);
});

test.each([
  'const all = [];\nfor (;;) all.push(new Array(1e5).fill(1))',
  'const all = [];\nfor (;;) try { all.push(new Array(1e5).fill(1)) } catch {}',
  'try { new ArrayBuffer(1e8) } catch {}\nreturn "fine"',
  'const all = [new ArrayBuffer(5e7)], text = "x".repeat(9e5);\nfor (;;) all.push(await tools.Echo({ text }))',
])('memory is bounded: %j', async (code) => {
  expect(await (await startScripts()).error(code)).toContain('over 64 MB of memory');
});

test('the 1,001st call stops the script, even if it catches errors', async () => {
  const { error, value, records } = await startScripts();
  expect(await error('for (;;)\n  await tools.Echo({ no: 1 }).catch(() => {})')).toMatch(/line 2.*over 1000 calls/);
  expect(records).toHaveLength(1001);
  expect(await value('for (let i = 0; i < 1000; i++) await tools.Echo({ no: 1 }).catch(() => {}); return 1')).toBe(1);
});

test("a call's arguments are bounded", async () => {
  const { error } = await startScripts();
  expect(await error('await tools.Echo({ text: "x".repeat(1e6) })')).toMatch(/line 1.*may have 1000000 characters/);
});

test('eight calls run at once, and the others wait', async () => {
  const seen = { running: 0, peak: 0 };
  async function fetch() {
    seen.peak = Math.max(seen.peak, ++seen.running);
    await eventually(() => expect(seen.peak).toBeGreaterThanOrEqual(8));
    await new Promise((resolve) => setTimeout(resolve, 20));
    seen.running--;
    return Response.json({ data: { echo: 'a' } });
  }
  const { value } = await startScripts({ fetch });
  expect(await value('return (await Promise.all(Array.from({ length: 30 }, () => tools.Echo()))).length')).toBe(30);
  expect(seen.peak).toBe(8);
});

test('four scripts run at once, sixteen wait, and one more is refused', async () => {
  const { run, api } = await startScripts();
  api.hold();
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  onTestFinished(() => controller.abort());
  const runs = Array.from({ length: 21 }, () => run('await tools.Echo()', controller.signal).catch(() => undefined));
  expect((await Promise.race(runs))?.content[0]?.text).toMatch(/was not run: the server runs 4 at once.*Try again/);
  await eventually(() => expect(api.requests).toHaveLength(4));
});

test('a script ends after 30 s, with its calls', async () => {
  const { error, api } = await startScripts({ timeoutMs: 50_000 });
  api.hold();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const slow = error('await tools.Echo()');
  await eventually(() => expect(api.requests).toHaveLength(1));
  vi.advanceTimersByTime(30_000);
  expect(await slow).toContain('stopped after 30 s and 1 calls');
  await eventually(() => expect(api.aborted).toBe(1));
});

test('a script that spent its time waiting for others is not blamed', async () => {
  const { run, error, api } = await startScripts({ timeoutMs: 50_000 });
  api.hold();
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const others = Array.from({ length: 4 }, () => run('await tools.Echo()', controller.signal).catch(() => {}));
  await eventually(() => expect(api.requests).toHaveLength(4));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const waits = vi.spyOn(globalThis, 'setInterval');
  onTestFinished(() => waits.mockRestore());
  const late = error('await tools.Echo()');
  await eventually(() => expect(waits).toHaveBeenCalledWith(expect.anything(), 1000));

  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 11_000);
  onTestFinished(() => clock.mockRestore());
  controller.abort();
  await Promise.all(others);
  await eventually(() => expect(api.requests).toHaveLength(5));
  vi.advanceTimersByTime(30_000);
  expect(await late).toMatch(/it waited \d+ s of its 30 s for other scripts\. Try again/);
});

const endpoint = 'http://127.0.0.1:1/graphql';

test("the server's own thread never loads the sandbox, with or without `scripts`", async () => {
  notes.project.write({
    'hooks.mjs': `export function resolve(name, context, next) {
      if (/quickjs|sucrase|acorn|sandbox/.test(name)) throw new Error(name);
      return next(name, context);
    }`,
    'register.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);",
  });
  const nodeOptions = ['--import', notes.project.path('register.mjs')];
  const client = await connect(MODERN, { ...serverScript({ endpoint, scripts: true }), nodeOptions });
  const { structuredContent } = await client.callTool({ name: 'run_script', arguments: { code: 'return 1' } });
  expect(structuredContent).toEqual({ result: 1 });
});

test('start-up says so where there is no WebAssembly', async () => {
  const { script } = serverScript({ endpoint, scripts: true });
  const { stderr, exitCode } = await execa(process.execPath, ['--jitless', script], { input: '', reject: false });
  expect(stderr).toContain('`scripts` cannot run here: it needs WebAssembly');
  expect(exitCode).toBe(1);
});

test('a bundle runs scripts beside the installed package, and says at start-up that it cannot without', async () => {
  const script = notes.project.path('bundle.mjs');
  const entryPoints = [serverScript({ endpoint, scripts: true }).script];
  const { outputFiles } = await build({ entryPoints, bundle: true, platform: 'node', format: 'esm', write: false });
  const bundle = outputFiles[0]?.text ?? '';
  writeFileSync(script, bundle);
  const client = await connect(MODERN, { script });
  const { structuredContent } = await client.callTool({ name: 'run_script', arguments: { code: 'return 1' } });
  expect(structuredContent).toEqual({ result: 1 });

  const alone = await execa(process.execPath, ['--input-type=module'], { cwd: tmpdir(), input: bundle, reject: false });
  expect(alone.stderr).toContain('Install graphql-codegen-mcp beside the bundle');
});
