import { context as contexts, metrics, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { type AuditRecord, observeTool, successResult } from 'graphql-codegen-mcp/runtime';
import { afterEach, describe, expect, test, vi } from 'vitest';
import {
  allMcpTools,
  CreateClinicToolDefinition,
  SearchPersonDocument,
  SearchPersonToolDefinition,
} from '../../examples/clinic/dataspace-graphql.js';
import { watchStderr } from '../support/stderr.js';
import { newClinic, nobodyFound } from './clinic-data.js';
import { HTTP_CLIENTS } from './http-clients.js';
import { inTurn, replyJson } from './scripted-api.js';
import { setUp } from './set-up.js';

const found = replyJson({ data: nobodyFound });
const refused = replyJson({ errors: [{ message: 'No record of Private Person' }] });
const traceId = '0af7651916cd43dd8448eb211c80319c';
const spanId = 'b7ad6b7169203331';
const carrier = { traceparent: `00-${traceId}-${spanId}-01`, tracestate: 'vendor=1', baggage: 'plan=free' };

afterEach(() => {
  for (const api of [trace, metrics, contexts]) api.disable();
});

function recordSpans() {
  const exporter = new InMemorySpanExporter();
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
  return () => exporter.getFinishedSpans();
}

function recordAudit() {
  const records: AuditRecord[] = [];
  return { records, audit: (record: AuditRecord) => void records.push(record) };
}

describe('with no SDK registered', () => {
  describe.each(HTTP_CLIENTS)('on %s', (_, connect) => {
    const other = { traceparent: `00-${'1'.repeat(32)}-${spanId}-00` };

    test.each([
      ['_meta, before the headers', other, carrier],
      ['the headers', carrier, undefined],
    ])('trace context goes to the API from %s', async (_, headers, meta) => {
      const { runtime, requests } = await setUp(found);
      await (await connect(allMcpTools, runtime, { headers }))('SearchPerson', {}, { meta });
      expect(requests[0]?.headers).toMatchObject(carrier);
    });
  });

  test.each([undefined, 7, 'nonsense', `00-${'0'.repeat(32)}-${spanId}-01`, `${carrier.traceparent}-\r\nx: 1`])(
    'a traceparent of %j is ignored',
    async (traceparent) => {
      const { execute, requests } = await setUp(found);
      await execute(SearchPersonDocument, {}, { meta: { ...carrier, traceparent } });
      expect(Object.keys(requests[0]?.headers ?? {}).filter((name) => name in carrier)).toEqual([]);
    },
  );
});

describe('spans', () => {
  test("go from the caller's, through the tool and the operation, to the API", async () => {
    const spans = recordSpans();
    const { callTool, requests } = await setUp(found);
    await callTool(SearchPersonToolDefinition, {}, { meta: carrier });

    const [operation, tool] = spans();
    expect(tool).toMatchObject({
      name: 'tools/call SearchPerson',
      kind: SpanKind.SERVER,
      parentSpanContext: { traceId, spanId },
      attributes: { 'mcp.method.name': 'tools/call', 'gen_ai.tool.name': 'SearchPerson' },
      status: { code: SpanStatusCode.UNSET },
    });
    expect(operation).toMatchObject({
      name: 'query searchPerson',
      kind: SpanKind.CLIENT,
      parentSpanContext: { spanId: tool?.spanContext().spanId },
    });
    const traceparent = `00-${traceId}-${operation?.spanContext().spanId}-01`;
    expect(requests[0]?.headers).toMatchObject({ ...carrier, traceparent });
  });

  test.each(HTTP_CLIENTS)("on a plain server of %s have the request's id", async (_, connect) => {
    const spans = recordSpans();
    await (await connect(allMcpTools, (await setUp(found)).runtime))('SearchPerson');
    expect(spans()[1]?.attributes['jsonrpc.request.id']).toMatch(/^\d+$/);
  });

  test('tell a failure, and no value', async () => {
    const spans = recordSpans();
    const { callTool } = await setUp(refused);
    await callTool(SearchPersonToolDefinition, { name: 'Private Person' }, {});
    const told = spans().map(({ name, attributes, status, events }) => ({ name, attributes, status, events }));
    expect(told).toMatchObject(
      ['graphql', 'tool_error'].map((type) => ({
        attributes: { 'error.type': type },
        status: { code: SpanStatusCode.ERROR },
      })),
    );
    expect(JSON.stringify(told)).not.toContain('Private');
  });

  test.each(['given', 'tracked by OpenTelemetry'])(
    'of a tool written by hand have its operations as children, when the context is %s',
    async (way) => {
      const spans = recordSpans();
      const { records, audit } = recordAudit();
      const { execute } = await setUp(found, { audit });
      const context = { caller: {} };
      if (way === 'tracked by OpenTelemetry') contexts.setGlobalContextManager(new AsyncLocalStorageContextManager());

      const search = () => execute(SearchPersonDocument, {}, way === 'given' ? context : undefined);
      const handle = async () => successResult({ ...(await search()), ...(await search()) });
      await observeTool('ByHand', context, { audit }, handle);

      const tool = spans()[2]?.spanContext();
      expect(spans().map((span) => span.parentSpanContext?.spanId)).toEqual([tool?.spanId, tool?.spanId, undefined]);
      expect(records).toMatchObject([{ tool: 'ByHand', outcome: 'ok', traceId: tool?.traceId }]);
    },
  );
});

test('durations are measured once an SDK is registered, also after earlier calls', async () => {
  class Reader extends MetricReader {
    protected async onShutdown() {}
    protected async onForceFlush() {}
  }
  const { callTool } = await setUp(inTurn(found, found, refused));
  await callTool(SearchPersonToolDefinition, {}, {});
  const reader = new Reader();
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  for (let count = 0; count < 3; count++) await callTool(SearchPersonToolDefinition, {}, {});

  const dataPoints = (type: string) => [
    { value: { count: 1 } },
    { attributes: { 'error.type': type }, value: { count: 2 } },
  ];
  expect((await reader.collect()).resourceMetrics.scopeMetrics[0]?.metrics).toMatchObject([
    { descriptor: { name: 'mcp.server.operation.duration', unit: 's' }, dataPoints: dataPoints('tool_error') },
    { descriptor: { name: 'graphql_codegen_mcp.operation.duration' }, dataPoints: dataPoints('graphql') },
  ]);
});

describe('the audit record', () => {
  test('is one for each call, and tells who, what and how it ended', async () => {
    const { records, audit } = recordAudit();
    const { callTool } = await setUp(inTurn(replyJson({}, 503), found, refused), { audit });
    const context = { caller: { token: 's3cret', clientId: 'desktop', claims: { sub: 'ann', email: 'private' } } };
    await callTool(SearchPersonToolDefinition, { name: 'Private Person' }, context);
    await callTool(SearchPersonToolDefinition, { name: 'Private Person' }, context);
    await callTool(CreateClinicToolDefinition, newClinic, context);

    const common = { time: expect.any(String), durationMs: expect.any(Number), subject: 'ann', clientId: 'desktop' };
    expect(records).toEqual([
      { ...common, tool: 'SearchPerson', outcome: 'ok' },
      { ...common, tool: 'SearchPerson', outcome: 'graphql', status: 200 },
      { ...common, tool: 'CreateClinic', outcome: 'denied', write: 'refused' },
    ]);
  });

  test('is written for a tool that throws', async () => {
    const { records, audit } = recordAudit();
    await expect(observeTool('ByHand', {}, { audit }, () => Promise.reject(new Error('Oops')))).rejects.toThrow('Oops');
    expect(records).toMatchObject([{ outcome: 'error' }]);
  });

  test('that cannot be written goes to stderr, and the result stands', async () => {
    const printed = watchStderr();
    const { callTool } = await setUp(found, { audit: () => Promise.reject(new Error('Disk full')) });
    expect(await callTool(SearchPersonToolDefinition, {}, {})).toEqual(successResult(nobodyFound));
    await vi.waitFor(() => expect(printed).toHaveBeenCalledOnce());
  });
});
