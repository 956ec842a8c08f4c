import { expect, test } from 'vitest';
import { createRuntime, type RuntimeOptions } from './index.js';

const endpoint = 'https://api.example/graphql';

test.each<[RuntimeOptions, string]>([
  [{ endpoint: '/graphql?key=s3cret' }, '`endpoint` must be an HTTP or HTTPS URL'],
  [{ endpoint: 'localhost:4000/graphql' }, '`endpoint` must be an HTTP or HTTPS URL'],
  [{ endpoint: 'https://user:s3cret@api.example/graphql' }, 'Put them in `headers`'],
  [{ endpoint, headers: { authorization: 'Bearer s3cret\nmore' } }, 'the header "authorization"'],
  [{ endpoint: 'file:///graphql' }, '`endpoint` must be an HTTP or HTTPS URL'],
  [{ endpoint, headers: { 'authorization: s3cret': '' } }, 'a name that HTTP does not allow'],
  // @ts-expect-error an environment variable that is not set
  [{ endpoint, headers: { 'x-api-key': undefined } }, 'no text for the header "x-api-key"'],
  [{ endpoint, forwardHeaders: ['Authorization'] }, "upstreamAuth: { type: 'passthrough' }"],
  [{ endpoint, forwardHeaders: ['x tenant'] }, '`forwardHeaders` must be a list of header names'],
  [{ endpoint, timeoutMs: 0 }, '`timeoutMs` must be a whole number from 1'],
  [{ endpoint, timeoutMs: 2 ** 31 }, '`timeoutMs` must be'],
  [{ endpoint, maxResponseBytes: Number.NaN }, '`maxResponseBytes` must be'],
  [{ endpoint, retries: -1 }, '`retries` must be'],
  // @ts-expect-error one name is not a list
  [{ endpoint, mutations: 'CreateClinic' }, '`mutations` must be'],
  // @ts-expect-error nor is a boolean a policy
  [{ endpoint, mutations: true }, '`mutations` must be'],
])('%j is refused at once, and no secret is quoted', (options, message) => {
  expect(() => createRuntime(options)).toThrow(message);
  expect(() => createRuntime(options)).not.toThrow('s3cret');
});
