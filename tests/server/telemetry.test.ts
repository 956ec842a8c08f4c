import { metrics, SpanStatusCode, trace } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import * as conventions from '@opentelemetry/semantic-conventions/incubating';
import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test } from 'vitest';
import { CLIENTS, connect, MODERN } from './clients.js';
import { EchoDocument } from './notes.js';
import { startServer } from './servers.js';

const traceId = '0af7651916cd43dd8448eb211c80319c';
const _meta = { traceparent: `00-${traceId}-b7ad6b7169203331-01` };

class Reader extends MetricReader {
  protected async onShutdown() {}
  protected async onForceFlush() {}
}

test.each(CLIENTS)("calls of %s are traced and measured under the conventions' names", async (kind) => {
  const [exporter, reader] = [new InMemorySpanExporter(), new Reader()];
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  onTestFinished(() => {
    for (const api of [trace, metrics]) api.disable();
  });

  const { url, api, records } = await startServer();
  const client = await connect(kind, url);
  await client.callTool({ name: 'Echo', _meta });
  await client.callTool({ name: 'Wipe', _meta });
  await expect(client.callTool({ name: 'MadeUp', _meta })).rejects.toThrow('not found');

  const spans = exporter.getFinishedSpans();
  const request = { 'jsonrpc.request.id': expect.stringMatching(/^\d+$/) };
  expect(spans).toMatchObject([
    { name: 'query echo' },
    { name: 'tools/call Echo', attributes: request },
    { name: 'tools/call Wipe', attributes: { ...request, 'error.type': 'tool_error' } },
    { name: 'tools/call', attributes: request, status: { code: SpanStatusCode.UNSET } },
  ]);
  expect(spans.map((span) => span.spanContext().traceId)).toEqual(Array(4).fill(traceId));
  expect(records).toMatchObject(Array(3).fill({ traceId }));
  expect(api.requests[0]?.headers.traceparent).toBe(`00-${traceId}-${spans[0]?.spanContext().spanId}-01`);

  const measured = (await reader.collect()).resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics);
  expect(measured).toHaveLength(2);
  expect(JSON.stringify(measured)).not.toMatch(/MadeUp|jsonrpc/);

  const names = [
    ...measured.map(({ descriptor }) => descriptor.name),
    ...spans.flatMap(({ attributes }) => Object.keys(attributes)),
  ];
  const known = new Set<unknown>(Object.values(conventions));
  expect(names.filter((name) => !known.has(name) && !name.startsWith('graphql_codegen_mcp.'))).toEqual([]);
});

test("a handler's own `execute` is a child of its tool's span", async () => {
  const exporter = new InMemorySpanExporter();
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
  onTestFinished(() => trace.disable());
  const relay = defineTool({
    name: 'Relay',
    description: 'Echoes',
    handler: (_, { execute }) => execute(EchoDocument),
  });
  await (await connect(MODERN, (await startServer({ tools: [relay] })).url)).callTool({ name: 'Relay', _meta });

  const [query, tool] = exporter.getFinishedSpans();
  expect(tool?.name).toBe('tools/call Relay');
  expect(query?.parentSpanContext).toMatchObject({ traceId, spanId: tool?.spanContext().spanId });
});
