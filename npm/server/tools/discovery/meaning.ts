// Ranks texts by meaning, with the user's `embed`. Whatever that does, a search gets an answer.
import { log, sleep } from '../../../support/index.js';
import type { HandlerSettings } from '../../options.js';

export type Embed = NonNullable<HandlerSettings['embed']>;

/** Each key's cosine similarity to the query, or nothing while `embed` fails. */
export type MeaningIndex<Key> = (query: string) => Promise<Map<Key, number> | undefined>;

const BATCH_SIZE = 32;

/** A search goes on without `embed` once that has been silent for this long. */
const PATIENCE_MS = 5000;
/** The same, from then until `embed` next answers. */
const SHORT_PATIENCE_MS = 250;
/** However steadily the batches come. */
const MAX_WAIT_MS = 20_000;
/** A batch that has had no answer for this long is asked for again. */
const LOST_AFTER_MS = 15_000;

export function createMeaningIndex<Key>(
  embed: Embed,
  keys: readonly Key[],
  textOf: (key: Key) => string,
): MeaningIndex<Key> {
  const vectors = new Map<Key, Float32Array>();
  let filling: { done: Promise<void>; askedAt: number } | undefined;
  let answers = 0;
  let patienceMs = PATIENCE_MS;
  let lastDimensions: number | undefined;
  let isFailing = false;

  async function vectorsOf(texts: string[]): Promise<Float32Array[]> {
    const found = unitVectors(await embed([...texts]), texts.length);
    answers++;
    patienceMs = PATIENCE_MS;
    return found;
  }

  /** Searches share one run, which outlives those that stop waiting. After a failure, the next takes up the rest. */
  function embedMissing(): Promise<void> {
    if (filling && Date.now() - filling.askedAt < LOST_AFTER_MS) return filling.done;
    const run = { done: Promise.resolve(), askedAt: Date.now() };
    filling = run;
    run.done = (async () => {
      // A model pads a batch to its longest text.
      const missing = keys
        .filter((key) => !vectors.has(key))
        .map((key) => ({ key, text: textOf(key) }))
        .sort((a, b) => a.text.length - b.text.length);
      while (missing.length > 0 && filling === run) {
        const batch = missing.splice(0, BATCH_SIZE);
        run.askedAt = Date.now();
        const found = await vectorsOf(batch.map(({ text }) => text));
        for (const [index, { key }] of batch.entries()) vectors.set(key, found[index] as Float32Array);
        // A model in this process may never give way by itself.
        if (missing.length > 0) await sleep(0);
      }
    })().finally(() => {
      if (filling === run) filling = undefined;
    });
    return run.done;
  }

  async function compare(query: string): Promise<Map<Key, number>> {
    await embedMissing();
    const [asked] = (await vectorsOf([query])) as [Float32Array];
    const misfits = keys.filter((key) => vectors.get(key)?.length !== asked.length);
    // When two queries agree on a length, the fault is in the stored vectors.
    if (lastDimensions === asked.length) for (const key of misfits) vectors.delete(key);
    lastDimensions = asked.length;
    if (misfits.length > 0) throw new Error('its vectors differ in length');

    const [first, ...others] = vectors.values();
    if (others.length > 0 && others.every((other) => other.every((value, index) => value === first?.[index]))) {
      vectors.clear();
      throw new Error('it gave every tool the same vector');
    }
    return new Map(Array.from(vectors, ([key, vector]) => [key, dot(asked, vector)]));
  }

  async function whileAnswering<Result extends object>(work: Promise<Result>): Promise<Result> {
    const endsAt = Date.now() + MAX_WAIT_MS;
    while (Date.now() < endsAt) {
      const before = answers;
      const result = await within(Math.min(patienceMs, endsAt - Date.now()), work);
      if (result) return result;
      if (answers > before) continue;
      patienceMs = SHORT_PATIENCE_MS;
      break;
    }
    throw new Error('it did not answer in time');
  }

  return async (query) => {
    try {
      const similarities = await whileAnswering(compare(query));
      isFailing = false;
      return similarities;
    } catch (error) {
      const reason = error instanceof Error ? error.message : 'it threw';
      if (!isFailing) log(`Search goes by words alone until \`embed\` works: ${reason}`);
      isFailing = true;
      return undefined;
    }
  };
}

function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function unitVectors(given: unknown, count: number): Float32Array[] {
  const isVector = (value: unknown): boolean =>
    (Array.isArray(value) || value instanceof Float32Array || value instanceof Float64Array) &&
    value.length > 0 &&
    Array.from(value).every(Number.isFinite);
  if (!Array.isArray(given) || given.length !== count || !Array.from(given).every(isVector))
    throw new Error('it must give one list of finite numbers for each text');
  if (given.some(({ length }) => length !== given[0].length)) throw new Error('its vectors differ in length');
  return given.map((vector: number[]) => {
    const length = Math.sqrt(dot(vector, vector)) || 1;
    return Float32Array.from(vector, (value) => value / length);
  });
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number);
  return sum;
}
