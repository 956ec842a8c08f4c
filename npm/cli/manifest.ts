import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export const manifestPath: string = require.resolve('graphql-codegen-mcp/package.json');

export const manifest: { name: string; version: string } = require(manifestPath);
