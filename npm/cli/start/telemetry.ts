// Export to OpenTelemetry. Its own SDK reads the standard variables, and is loaded only when they ask for an export.
import { Console } from 'node:console';
import { isSpanContextValid, trace } from '@opentelemetry/api';
import { messageOf } from '../../runtime/errors/index.js';
import { importUnbundled } from '../../runtime/http/index.js';
import { log, once } from '../../support/index.js';
import { ownPackage } from '../package.js';

const SDK = '@opentelemetry/sdk-node';
const SIGNALS = ['TRACES', 'METRICS'];

/** All that is used of it, which is the same in each version. */
interface Sdk {
  NodeSDK: new () => { start(): void; shutdown(): Promise<void> };
}

/** Gives the function that sends what is left, if anything is exported. It never rejects, and runs at a natural exit too. */
export async function startTelemetry(serviceName = ownPackage.name): Promise<(() => Promise<void>) | undefined> {
  const { env } = process;
  const asked = SIGNALS.filter(isAskedFor);
  if (asked.length === 0 || env.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true' || hasSdk()) return undefined;

  // The SDK's log and its console exporters would write to stdout, also before and after the server guards it.
  globalThis.console = new Console(process.stderr);
  const sdk = await importUnbundled<Sdk>(SDK).catch(askToInstall);
  if (!sdk) return undefined;

  // By default it sends every signal to localhost, and says nothing of an export that fails.
  for (const signal of [...SIGNALS, 'LOGS']) if (!asked.includes(signal)) env[`OTEL_${signal}_EXPORTER`] = 'none';
  env.OTEL_LOG_LEVEL ||= 'warn';
  if (!/(^|,)\s*service\.name\s*=/.test(env.OTEL_RESOURCE_ATTRIBUTES ?? '')) env.OTEL_SERVICE_NAME ||= serviceName;
  const running = new sdk.NodeSDK();
  running.start();

  const flush = once(() =>
    running.shutdown().catch((error) => log(`The last export to OpenTelemetry failed: ${messageOf(error)}`)),
  );
  process.once('beforeExit', flush);
  return flush;
}

function isAskedFor(signal: string): boolean {
  const variable = (name: string): string | undefined => process.env[`OTEL_${name}`]?.trim();
  const exporter = variable(`${signal}_EXPORTER`);
  if (exporter) return exporter !== 'none';
  return Boolean(variable(`EXPORTER_OTLP_${signal}_ENDPOINT`) || variable('EXPORTER_OTLP_ENDPOINT'));
}

/** One that `NODE_OPTIONS` has loaded gets our spans already. A span that never ends is not exported. */
function hasSdk(): boolean {
  return isSpanContextValid(trace.getTracer('graphql-codegen-mcp').startSpan('probe').spanContext());
}

/** The variables may have been set for another program, as a client's are inherited, so the server still starts. */
function askToInstall(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  log(`Nothing is exported to OpenTelemetry. Run \`npm install ${SDK}\` where graphql-codegen-mcp is installed.`);
}
