import { build } from 'esbuild';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { root } from '../../scripts/support/paths.js';
import { createProject } from '../support/project.js';
import { nobodyFound } from './clinic-data.js';
import { replyJson, startApi } from './scripted-api.js';

// A newer copy of the API ignores an SDK that an older one registered, so the runtime's own copy is the oldest.
test('the runtime reports through the oldest OpenTelemetry API that the package accepts', async () => {
  const oldest = manifest.devDependencies['oldest-opentelemetry-api'].split('@').at(-1);
  expect(manifest.dependencies['@opentelemetry/api']).toBe(`^${oldest}`);

  const { endpoint, requests } = await startApi(replyJson({ data: nobodyFound }));
  const traceparent = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
  const contents = `
    import { metrics, trace } from '@opentelemetry/api';
    import { createRuntime } from 'graphql-codegen-mcp/runtime';
    import { SearchPersonToolDefinition } from './examples/clinic/dataspace-graphql.js';

    const startSpan = (name, _, parent) => (console.log(name), trace.getSpan(parent));
    const createHistogram = (name) => ({ record: () => console.log(name) });
    trace.setGlobalTracerProvider({ getTracer: () => ({ startSpan }) });
    metrics.setGlobalMeterProvider({ getMeter: () => ({ createHistogram }) });
    const { callTool } = createRuntime({ endpoint: '${endpoint}' });
    await callTool(SearchPersonToolDefinition, {}, { meta: { traceparent: '${traceparent}' } });
  `;
  const outfile = createProject().path('program.mjs');
  await build({
    stdin: { contents, resolveDir: root },
    alias: { '@opentelemetry/api': 'oldest-opentelemetry-api' },
    absWorkingDir: root,
    bundle: true,
    format: 'esm',
    platform: 'node',
    outfile,
  });

  expect((await execa(process.execPath, [outfile], { lines: true })).stdout).toEqual([
    'tools/call SearchPerson',
    'query searchPerson',
    'graphql_codegen_mcp.operation.duration',
    'mcp.server.operation.duration',
  ]);
  expect(requests).toMatchObject([{ headers: { traceparent } }]);
});
