// The projects that between them cover every supported version. docs/versions.md lists those.
import manifest from '../../package.json' with { type: 'json' };
import { outputOf } from '../support/process.js';
import { NODE_24, NODE_26, type Program } from '../support/programs.js';

export interface Setup {
  name: string;
  node: Program;
  installer: 'npm' | 'pnpm';
  type: 'module' | 'commonjs';
  sdk: 1 | 2;
  /** With `workerd` among them, the tools are served there too. With `undici`, its `MockAgent` is tried. */
  packages: Record<string, string>;
}

const { engines, peerDependencies: peers } = manifest;

/** Read from package.json, so that a range cannot promise more than is run. */
function oldest(range: string, major: number): string {
  const version = new RegExp(`(?<![\\d.])${major}\\.\\d+\\.\\d+`).exec(range)?.[0];
  if (!version) throw new Error(`The range ${range} in package.json does not name a version ${major}.x.y.`);
  return version;
}

const oldestNode = oldest(engines.node, 20);

export const OLDEST_NODE: Program = {
  title: `Node ${oldestNode}`,
  folder: `node-${oldestNode}`,
  condaPackages: [`nodejs=${oldestNode}`],
  isUsable: (env) => outputOf('node', ['--version'], env) === `v${oldestNode}`,
};

const NODE_20: Program = {
  title: 'Node 20.19 or a later 20',
  folder: 'node-20',
  condaPackages: ['nodejs=20'],
  isUsable: (env) => /^v20\.(19|2\d)\./.test(outputOf('node', ['--version'], env) ?? ''),
};

export const SETUPS: Setup[] = [
  {
    name: 'codegen-5',
    node: OLDEST_NODE,
    installer: 'npm',
    type: 'commonjs',
    sdk: 1,
    packages: {
      '@graphql-codegen/cli': '5',
      graphql: oldest(peers.graphql, 16),
      zod: oldest(peers.zod, 3),
      typescript: '5.9',
    },
  },
  {
    name: 'codegen-6',
    node: NODE_20,
    installer: 'pnpm',
    type: 'module',
    sdk: 2,
    packages: { '@graphql-codegen/cli': '6', graphql: '16', zod: oldest(peers.zod, 4), typescript: '7' },
  },
  {
    name: 'codegen-7',
    node: NODE_24,
    installer: 'npm',
    type: 'commonjs',
    sdk: 2,
    packages: { '@graphql-codegen/cli': '7', graphql: oldest(peers.graphql, 17), zod: '4', typescript: '5.9' },
  },
  {
    name: 'codegen-8',
    node: NODE_26,
    installer: 'pnpm',
    type: 'module',
    sdk: 1,
    packages: {
      '@graphql-codegen/cli': '8',
      graphql: '17',
      zod: '4',
      typescript: '7',
      esbuild: manifest.devDependencies.esbuild,
      workerd: '1',
      undici: '8',
    },
  },
];
