import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { toolsFromSchema } from '../../explore/index.js';
import { mutationPolicy, unknownMutation } from '../mutations.js';
import { readScalarSchemas } from '../scalars.js';
import { loadSchema, parseSource, parseUrl, printIntrospected } from '../schema.js';
import { chooseTools } from './choose.js';
import { connectionOf } from './connection.js';
import { installCommands, newPackageJson, readPackageJson } from './dependencies.js';
import type { InitFlags } from './index.js';
import { nextSteps } from './next-steps.js';
import { FILES, projectFiles } from './templates.js';
import { refuseToOverwrite, writeAll } from './write.js';

export async function runInit(argument: string, flags: InitFlags): Promise<void> {
  const { dir, include, exclude, code: hasCode } = flags;
  const source = parseSource(argument);
  const sourceUrl = source instanceof URL ? source : undefined;
  const connection = connectionOf(flags.url === undefined ? sourceUrl : parseUrl(flags.url), flags);
  const hasSchema = !sourceUrl && isSameFile(argument, join(dir, FILES.schema));
  const ofServer = hasCode ? [FILES.config, FILES.server, FILES.client, FILES.generated] : [FILES.serverFile];
  refuseToOverwrite(dir, [...(hasSchema ? [] : [FILES.schema]), FILES.operations, ...ofServer]);
  const packageJson = await readPackageJson(dir);

  const scalarSchemas = await readScalarSchemas(flags);
  const { schema, sdl = printIntrospected(schema) } = await loadSchema(source, flags);
  const tools = await chooseTools(toolsFromSchema(schema, { include, exclude, scalarSchemas }), flags);
  if (!tools) return;

  const fault = unknownMutation(flags, tools);
  if (fault) throw new Error(fault);
  const mutations = mutationPolicy(flags);
  const hasQueryType = Boolean(schema.getQueryType());
  const project = { hasCode, tools, hasQueryType, connection, scalarSchemas, mutations };
  const files = {
    ...(!packageJson && { 'package.json': await newPackageJson(hasCode) }),
    ...(!hasSchema && { [FILES.schema]: sdl }),
    ...projectFiles(project),
  };
  writeAll(dir, files);
  process.stdout.write(nextSteps(project, dir, Object.keys(files), await installCommands(packageJson, hasCode)));
}

function isSameFile(one: string, other: string): boolean {
  return existsSync(one) && existsSync(other) && realpathSync(one) === realpathSync(other);
}
