// Ranks texts by meaning, with the user's `embed`. Whatever that does, a search gets an answer.
import { messageOf } from '../../../runtime/errors/index.js';
import { withDeadline } from '../../../runtime/transport/index.js';
import { log, sleep } from '../../../support/index.js';
import type { HandlerSettings } from '../../options.js';

export type Embed = NonNullable<HandlerSettings['embed']>;

const BATCH_SIZE = 32;

/** A batch that takes longer is lost, and the next search asks for it again. */
const BATCH_MS = 60_000;
/** How long a search waits for all that it needs of `embed`. */
const WAIT_MS = 20_000;
/** The same, while `embed` is failing. */
const SHORT_WAIT_MS = 250;

/** It gives each key's cosine similarity to a query, or nothing while `embed` fails. */
export function createMeaningIndex<Key>(embed: Embed, keys: readonly Key[], textOf: (key: Key) => string) {
  const vectors = new Map<Key, Float32Array>();
  /** Searches share one run, which outlives those that stop waiting. After a failure, the next takes up the rest. */
  let filling: Promise<void> | undefined;
  let isFailing = false;

  async function vectorsOf(texts: string[]): Promise<Float32Array[]> {
    const given = await embed([...texts]);
    if (given?.length !== texts.length) throw new Error('it must give one vector for each text');
    if (given.some(({ length }) => length !== given[0]?.length)) throw new Error('its vectors differ in length');
    return given.map(unitVector);
  }

  async function embedMissing(): Promise<void> {
    // A model pads a batch to its longest text.
    const missing = keys
      .filter((key) => !vectors.has(key))
      .map((key) => ({ key, text: textOf(key) }))
      .sort((a, b) => a.text.length - b.text.length);
    while (missing.length > 0) {
      const batch = missing.splice(0, BATCH_SIZE);
      const found = await within(BATCH_MS, () => vectorsOf(batch.map(({ text }) => text)));
      for (const [index, { key }] of batch.entries()) vectors.set(key, found[index] as Float32Array);
      // A model in this process may never give way by itself.
      await sleep(0);
    }
  }

  async function compare(query: string): Promise<Map<Key, number>> {
    filling ??= embedMissing().finally(() => {
      filling = undefined;
    });
    await filling;
    const [asked] = (await vectorsOf([query])) as [Float32Array];
    // The next search embeds these again, as it must when the model has changed.
    for (const [key, { length }] of vectors) if (length !== asked.length) vectors.delete(key);
    if (vectors.size < keys.length) throw new Error('its vectors differ in length');
    isFailing = false;
    return new Map(Array.from(vectors, ([key, vector]) => [key, dot(asked, vector)]));
  }

  return (query: string): Promise<Map<Key, number> | undefined> =>
    within(isFailing ? SHORT_WAIT_MS : WAIT_MS, () => compare(query)).catch((error) => {
      if (!isFailing) log(`Search goes by words alone until \`embed\` works: ${messageOf(error)}`);
      isFailing = true;
      return undefined;
    });
}

function within<Result>(timeoutMs: number, work: () => Promise<Result>): Promise<Result> {
  const late = (): Error => new Error('it did not answer in time');
  return withDeadline({ timeoutMs, signals: [], timedOut: late, cancelled: late }, work);
}

function unitVector(given: ArrayLike<number>): Float32Array {
  const length = Math.sqrt(dot(given, given));
  if (!Number.isFinite(length) || !(given.length > 0)) throw new Error('each vector must be a list of finite numbers');
  return Float32Array.from(given, (value) => value / (length || 1));
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number);
  return sum;
}
