// Whether the APIs answer. Anyone may ask, so an API gets one probe at a time, and what it showed is remembered.
import { networkReason } from '../../runtime/errors/index.js';
import type { Answer } from '../../runtime/http/index.js';
import { canRun } from '../../runtime/in-process/index.js';
import { createRedact, DEFAULT_HEADERS, type HeaderValues, post, withDeadline } from '../../runtime/transport/index.js';
import { isObject, log, once, type Signal } from '../../support/index.js';
import { loadGraphQL } from '../../toolset/index.js';
import type { GroupSettings, HandlerSettings } from '../options.js';
import { apiOf } from '../tools/index.js';

const REMEMBER_MS = 5000;
/** How long fixed `headers` count as good. Anyone may ask, and must not be able to spend a key's quota. */
const TRUST_HEADERS_MS = 60_000;
const MAX_WAIT_MS = 5000;
const MAX_ANSWER_BYTES = 64 * 1024;
const PROBE = JSON.stringify({ query: '{__typename}' });

/** An API that turns the probe away is there to do so. */
const REFUSALS = [400, 401, 403, 422, 429];
/** A gateway gives these for an API that is not there, and may word them as GraphQL errors. */
const OUTAGES = [502, 503, 504];

/** The function tells for each group whether its API answers. */
export function createReadiness({ groups, httpClient }: HandlerSettings, stopping: Signal): () => Promise<boolean[]> {
  function watch(group: GroupSettings): () => Promise<boolean> {
    const { schema, endpoint, graphql = loadGraphQL } = group;
    if (schema) return once(() => canRun(schema, graphql));
    const { origin } = endpoint as URL;
    let last: { fault: Promise<string | undefined>; until: number } | undefined;
    let wasReady = true;
    let trustedUntil = 0;

    async function probe(): Promise<string | undefined> {
      const checksHeaders = performance.now() >= trustedUntil;
      const fault = await faultOf(group, group.fetch ?? httpClient, stopping, checksHeaders);
      if (checksHeaders && !fault) trustedUntil = performance.now() + TRUST_HEADERS_MS;
      if (last) last.until = performance.now() + REMEMBER_MS;
      if (wasReady !== !fault && !stopping.aborted) {
        log(`The API at ${origin} ${fault ? `fails the readiness probe: ${fault}` : 'answers again'}.`);
      }
      wasReady = !fault;
      return fault;
    }

    return async () => {
      const now = performance.now();
      // A probe has a time limit here too, since workerd never settles the work of a request that was dropped.
      if (!last || now >= last.until) last = { fault: probe(), until: now + MAX_WAIT_MS + REMEMBER_MS };
      return !(await last.fault);
    };
  }

  const byApi = new Map(groups.map((group) => [apiOf(group), watch(group)]));
  return () => Promise.all(groups.map((group) => (byApi.get(apiOf(group)) as () => Promise<boolean>)()));
}

/** It goes past the API's budget and holds, and asks no function or identity provider for credentials. */
function faultOf(
  { endpoint, headers, forwardHeaders, upstreamAuth, persistedDocuments, timeoutMs: callMs }: GroupSettings,
  client: Parameters<typeof post>[0]['client'],
  stopping: Signal,
  checksHeaders: boolean,
): Promise<string | undefined> {
  const fixed = typeof headers === 'function' ? undefined : headers;
  const isUnlikeCalls = !fixed || forwardHeaders.length > 0 || !!upstreamAuth || !!persistedDocuments;
  const hasFixed = !!fixed && Object.keys(fixed).length > 0;
  const timeoutMs = Math.min(callMs, MAX_WAIT_MS);
  const redact = createRedact({ endpoint: endpoint as URL, headers: fixed ?? {}, caller: {} });
  const late = new Error(`no answer came in ${timeoutMs} ms`);

  return withDeadline(
    { timeoutMs, signals: [stopping], timedOut: () => late, cancelled: () => late },
    async ({ signal }) => {
      const request = {
        client,
        url: endpoint as URL,
        body: PROBE,
        maxResponseBytes: MAX_ANSWER_BYTES,
        isRepeatable: true,
      };
      const ask = (own: HeaderValues) =>
        post({ ...request, headers: { ...DEFAULT_HEADERS, ...own } }, signal, { attempts: 0 });
      let answer = hasFixed && !checksHeaders ? await ask({}) : undefined;
      if (!answer || !(isFromApi(answer) || OUTAGES.includes(answer.status))) {
        answer = await ask(fixed ?? {});
        // A 403 may be for this query alone.
        if (answer.status === 401 && !isUnlikeCalls)
          return 'it gave HTTP 401, as it would to every call. Check `headers`';
      }
      if (isFromApi(answer) || (isUnlikeCalls && mayBeRefusal(answer))) return undefined;
      return `it gave HTTP ${answer.status}${answer.status < 300 ? ', but no GraphQL response' : ''}`;
    },
  ).catch((error) =>
    error === late ? late.message : `the request failed (${networkReason(error, redact).code ?? 'with no code'})`,
  );
}

function isFromApi(answer: Answer): boolean {
  return REFUSALS.includes(answer.status) || (answer.status < 500 && isGraphQL(answer));
}

/** Some APIs send a stranger to a sign-in page, and Apollo Server gives 500 if its `context` throws at one. */
function mayBeRefusal(answer: Answer): boolean {
  return [302, 303, 307].includes(answer.status) || (answer.status === 500 && isGraphQL(answer));
}

function isGraphQL({ json }: Answer): boolean {
  return isObject(json) && (isObject(json.data) || Array.isArray(json.errors));
}
