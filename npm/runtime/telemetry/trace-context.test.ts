import { expect, test } from 'vitest';
import { incomingTrace, outgoingHeaders } from './trace-context.js';

const [traceId, spanId] = ['0af7651916cd43dd8448eb211c80319c', 'b7ad6b7169203331'];
const traceparent = `00-${traceId}-${spanId}-01`;

const passOn = (meta: Record<string, unknown>) => outgoingHeaders(incomingTrace({ meta }));

test('a later version of traceparent goes on as version 00', () => {
  expect(passOn({ traceparent: `01-${traceId}-${spanId}-01-more` })).toEqual({ traceparent });
});

test.for([`ff-${traceId}-${spanId}-01`, `00-${traceId}-${'0'.repeat(16)}-01`, traceparent.toUpperCase(), 7])(
  'nothing goes on with the traceparent %j',
  (invalid) => {
    expect(passOn({ traceparent: invalid, baggage: 'plan=free' })).toEqual({});
  },
);

test('baggage goes on only if a header can hold it', () => {
  expect(passOn({ traceparent, baggage: 'plan=free' })).toEqual({ traceparent, baggage: 'plan=free' });
  for (const baggage of ['a=1\r\nb: 2', 'x'.repeat(8193)])
    expect(passOn({ traceparent, baggage })).toEqual({ traceparent });
});
