// Follows a Dockerfile with no Docker engine: a folder stands for the image's WORKDIR, and this machine for its base.
import { cpSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';

export interface Image {
  user: { uid: number; gid: number };
  env: Record<string, string>;
  command: [string, ...string[]];
}

export async function buildImage(context: string, folder: string, buildEnv: NodeJS.ProcessEnv): Promise<Image> {
  const image: Image = { user: { uid: 0, gid: 0 }, env: {}, command: ['false'] };
  mkdirSync(folder);
  for (const line of readFileSync(join(context, 'Dockerfile'), 'utf8').match(/^[^#\s].*/gm) ?? []) {
    const [instruction = '', ...words] = line.split(' ');
    const rest = words.join(' ');
    if (instruction === 'COPY') copy(context, words.slice(0, -1), join(folder, String(words.at(-1))));
    else if (instruction === 'RUN') await execa(rest, { cwd: folder, env: { ...buildEnv, ...image.env }, shell: true });
    else if (instruction === 'ENV') Object.assign(image.env, Object.fromEntries(words.map((it) => it.split('='))));
    else if (instruction === 'USER') image.user = { uid: Number(rest.split(':')[0]), gid: Number(rest.split(':')[1]) };
    else if (instruction === 'CMD') image.command = JSON.parse(rest);
    else if (!['FROM', 'WORKDIR', 'EXPOSE'].includes(instruction)) throw new Error(`Cannot follow: ${line}`);
  }
  return image;
}

/** As in Docker, a pattern may match nothing, and a folder gives its contents. */
function copy(context: string, sources: string[], target: string): void {
  for (const source of sources.flatMap((it) => (it.includes('*') ? globSync(it, { cwd: context }) : it))) {
    const from = join(context, source);
    cpSync(from, statSync(from).isDirectory() ? target : join(target, basename(source)), { recursive: true });
  }
}
