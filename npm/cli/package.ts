import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export const ownPackageFile: string = require.resolve('graphql-codegen-mcp/package.json');

export const ownPackage: { name: string; version: string } = require(ownPackageFile);
