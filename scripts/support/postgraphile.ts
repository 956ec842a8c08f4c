// Starts PostGraphile on loopback, with its default preset: a GraphQL server that this project did not write.
import { tmpdir } from 'node:os';
import { startDaemon } from './daemon.js';
import { withNpmTools } from './npm-tools.js';
import { answers, freePort } from './ports.js';

const VERSION = '5.1.5';

export interface Postgraphile {
  url: string;
  stop(): Promise<void>;
}

export async function startPostgraphile(databaseUrl: string): Promise<Postgraphile> {
  const env = withNpmTools(`postgraphile-${VERSION}`, [`postgraphile@${VERSION}`]);
  const port = String(await freePort());
  const origin = `http://127.0.0.1:${port}`;
  const listen = ['--host', '127.0.0.1', '--port', port];
  const stop = await startDaemon(
    ['postgraphile', '--preset', 'postgraphile/presets/amber', '--connection', databaseUrl, ...listen],
    { env, cwd: tmpdir() },
    () => answers(origin),
  );
  return { url: `${origin}/graphql`, stop };
}
