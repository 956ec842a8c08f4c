// The `store` that a URL names. It connects when it is needed, so nothing retries in the background.
import { messageOf } from '../runtime/errors/index.js';
import { importUnbundled } from '../runtime/http/index.js';
import { withDeadline } from '../runtime/transport/index.js';
import { REDACTED } from '../support/index.js';
import type { Store } from './store.js';

type Redis = typeof import('@redis/client');
type Client = ReturnType<Redis['createClient']>;

/** A connection that is silent for this long is dropped, since a failover may leave it open with nobody behind it. */
const SILENCE_MS = 5000;

/** Also refuses what the library would throw for, in an error that holds the whole URL. */
export function isRedisUrl(value: string): boolean {
  try {
    const { protocol, username, password, hostname, pathname, search, hash } = new URL(value);
    decodeURIComponent(`${username}:${password}`);
    return /^rediss?:$/.test(protocol) && hostname !== '' && /^(\/\d*)?$/.test(pathname + search + hash);
  } catch {
    return false;
  }
}

export class RedisStore implements Store {
  /** It is not private, so that a reload can tell whether it has changed. */
  readonly url: string;
  #holdsTickets = false;
  #connection: { client: Client; ready: Promise<unknown> } | undefined;
  #redis: Redis | undefined;
  #isClosed = false;

  constructor(url: string) {
    this.url = url;
  }

  /** From now on, a new connection fails if its server evicts keys. */
  holdTickets(): void {
    this.#holdsTickets = true;
  }

  /** Finds a missing library, a wrong address or a wrong password before the first call does. */
  async open(): Promise<void> {
    await this.#send(async () => {}).catch((error) => {
      this.close();
      throw new Error(`\`store\` cannot be used: ${messageOf(error)}`);
    });
  }

  increment(key: string, ttlMs: number): Promise<number> {
    return this.#send(async (client) => Number((await client.multi().incr(key).pExpire(key, ttlMs).exec())[0]));
  }

  set(key: string, text: string, ttlMs: number): Promise<unknown> {
    return this.#send((client) => client.pSetEx(key, ttlMs, text));
  }

  get(key: string): Promise<string | null> {
    return this.#send((client) => client.get(key));
  }

  close(): void {
    this.#isClosed = true;
    if (this.#connection) drop(this.#connection.client);
  }

  async #send<Answer>(work: (client: Client) => Promise<Answer>): Promise<Answer> {
    this.#redis ??= await importUnbundled<Redis>('@redis/client').catch(askToInstall);
    if (this.#isClosed) throw new Error('the server has stopped');
    if (!this.#connection?.client.isOpen)
      this.#connection = connect(this.#redis, new URL(this.url), this.#holdsTickets);
    const { client, ready } = this.#connection;

    function timedOut(): Error {
      drop(client);
      return new Error(`it gave no answer in ${SILENCE_MS} ms`);
    }
    const deadline = { timeoutMs: SILENCE_MS, signals: [], timedOut, cancelled: timedOut };
    return withDeadline(deadline, () => ready.then(() => work(client))).catch((error) => {
      throw new Error(reasonOf(error, new URL(this.url)));
    });
  }
}

function connect({ createClient }: Redis, { href, hostname, protocol }: URL, holdsTickets: boolean) {
  // Node names no host in a TLS handshake unless it is told to, and hosted stores route by that name.
  const isNamed = protocol === 'rediss:' && !/^(\[|[\d.]+$)/.test(hostname);
  const socket = { reconnectStrategy: false, ...(isNamed && { servername: hostname }) } as const;
  const client = createClient({ url: href, socket, maintNotifications: 'disabled' }) as Client;
  // Each error also fails the commands that it concerns.
  client.on('error', () => {});
  // `createHandler` has no stop, so the connection must not keep its process alive.
  client.unref();
  return { client, ready: client.connect().then(() => (holdsTickets ? refuseEviction(client) : undefined)) };
}

/** A ticket whose counter was evicted could be taken again. A server that will not tell its policy is taken on trust. */
async function refuseEviction(client: Client): Promise<void> {
  const memory = await client.info('memory').then(String, () => '');
  const policy = /^maxmemory_policy:(?!noeviction)(\S+)/m.exec(memory)?.[1];
  if (!policy || /^maxmemory:0\b/m.test(memory)) return;
  drop(client);
  throw new Error(
    `it evicts keys (${policy}), so a confirmed call could run twice. Set its maxmemory-policy to noeviction.`,
  );
}

function drop(client: Client): void {
  if (client.isOpen) client.destroy();
}

/** A server that does not know a command repeats its arguments, the password among them. */
function reasonOf(error: unknown, { password }: URL): string {
  const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  const whole = reason.replace(/, with args beginning with.*/s, '');
  return password ? whole.replaceAll(decodeURIComponent(password), REDACTED) : whole;
}

function askToInstall(error: NodeJS.ErrnoException): never {
  if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  throw new Error('a URL needs @redis/client. Run `npm install @redis/client` where graphql-codegen-mcp is installed.');
}
