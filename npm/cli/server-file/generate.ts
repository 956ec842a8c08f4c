// Loads the engine, which a start from a manifest does without.
import type { Options } from '../../codegen/index.js';
import { type Diagnostic, GenerationError } from '../../engine/run.js';
import { type Fault, OptionsError } from '../../support/index.js';
import { generateOutput, type Introspect, introspectAsHost } from '../sources/index.js';
import type { Sources } from './origin.js';
import type { ApiAddress } from './tools.js';

/** Codegen leaves these out unless it is asked, and a tool would be the poorer for it. */
const ALL_FEATURES = { oneOf: true, inputValueDeprecation: true, specifiedByUrl: true };

export async function generateManifest({ cwd, schema, documents, config }: Sources, api: ApiAddress): Promise<string> {
  const introspect: Introspect = (url, options) => {
    if (!isEndpoint(url, api.endpoint)) return introspectAsHost(url, options, ALL_FEATURES);
    const headers = { ...api.headers, ...(options.headers as Options) };
    return introspectAsHost(api.endpoint.href, { ...options, headers }, ALL_FEATURES);
  };
  const sources = { cwd, schema, documents, sort: config.sort !== false, introspect };
  try {
    return await generateOutput(sources, { ...config, emit: 'manifest' });
  } catch (error) {
    throw error instanceof GenerationError
      ? Object.assign(new OptionsError(error.diagnostics.map((it) => faultOf(it, config))), { cause: error })
      : error;
  }
}

/** The endpoint's query may be a key, so the schema's URL need not repeat it. */
function isEndpoint(pointer: string, endpoint: URL): boolean {
  const url = URL.canParse(pointer) ? new URL(pointer) : undefined;
  const route = ({ origin, pathname }: URL): string => origin + pathname.replace(/\/$/, '');
  return url !== undefined && route(url) === route(endpoint) && ['', endpoint.search].includes(url.search);
}

/** One about a document has its own place, and so no path. */
function faultOf({ origin, text }: Diagnostic, config: Options): Fault {
  return {
    path: origin && 'path' in origin ? stepsOf(origin.path, { config }) : [],
    text: text.replace(': error: ', ': '),
  };
}

/** The engine joins a path with dots, which a key such as `Order.id` holds too. */
function stepsOf(path: string, value: unknown): string[] {
  const rest = path.replace(/^\[(\d+)\]/, '$1').replace(/^\./, '');
  const keys = Object.keys(value ?? {}).filter(
    (key) => rest.startsWith(key) && /^([.[]|$)/.test(rest.slice(key.length)),
  );
  const [key] = keys.sort((a, b) => b.length - a.length);
  return key ? [key, ...stepsOf(rest.slice(key.length), (value as Options)[key])] : [];
}
