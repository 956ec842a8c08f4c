import { expect, test } from 'vitest';
import { ANONYMOUS_OWNER, type BudgetLimits, createBudget } from './budget.js';
import { LightSignal } from './signal.js';
import { afterIo } from './wait.js';

const MB = 1_000_000;
const open = new LightSignal();

function setUp(limits: Partial<BudgetLimits>) {
  const budget = createBudget({ places: 1, waiting: 100, bytes: 40 * MB, ...limits });
  const lease = (owner: string, endsAt = Number.POSITIVE_INFINITY) => budget(owner, endsAt) ?? expect.unreachable();
  return { budget, lease };
}

test('owners take turns, each in its own order', async () => {
  const { lease } = setUp({});
  const order: string[] = [];
  async function run(name: string): Promise<void> {
    const own = lease(name.charAt(0));
    await own.enter(open);
    order.push(name);
    own.end();
  }
  await Promise.all(['a1', 'a2', 'a3', 'a4', 'b1', 'b2'].map(run));
  expect(order).toEqual(['a1', 'a2', 'b1', 'a3', 'b2', 'a4']);
});

test.each([
  [64, 'abcd', [48, 12, 3, 1]],
  [4, 'ab', [3, 1]],
  [2, 'ab', [1, 1]],
  [64, [''], [64]],
  [64, [ANONYMOUS_OWNER, 'a'], [32, 24]],
  [2, [ANONYMOUS_OWNER, 'a'], [1, 1]],
  [1, [ANONYMOUS_OWNER], [1]],
])('of %d places, the owners %j get %j', (places, owners, expected) => {
  const { lease } = setUp({ places, waiting: 10_000 });
  const signal = new LightSignal();
  const entered = (owner: string) =>
    Array.from({ length: 70 }, () =>
      lease(owner)
        .enter(signal)
        ?.catch(() => {}),
    );
  expect([...owners].map((owner) => entered(owner).filter((wait) => !wait).length)).toEqual(expected);
  signal.abort();
});

test('an owner that fills the queue leaves room in it', () => {
  const { budget } = setUp({ waiting: 7 });
  const admitted = (owner: string) => Array.from({ length: 10 }, () => budget(owner, Infinity)).filter(Boolean).length;
  expect([...'abcd'].map(admitted)).toEqual([6, 1, 1, 0]);
});

test('one that is aborted while it waits never runs', async () => {
  const { lease } = setUp({});
  const [first, signal] = [lease('a'), new LightSignal()];
  first.enter(open);
  const [gone, next] = [lease('a').enter(signal), lease('a').enter(open)];
  signal.abort(new Error('gone'));
  first.end();
  await expect(gone).rejects.toThrow('gone');
  await next;
});

test('a lease that is never ended lapses, and ending it late frees no other', () => {
  const { lease } = setUp({});
  const [lost, signal] = [lease('a', 0), new LightSignal()];
  lost.enter(open);
  expect(lease('a').enter(open)).toBeUndefined();
  lost.end();
  expect(
    lease('a')
      .enter(signal)
      ?.catch(() => {}),
  ).toBeDefined();
  signal.abort();
});

test('large inputs are bounded, ordinary ones always pass, and the largest passes alone', () => {
  const { lease } = setUp({});
  const first = lease('a');
  expect(first.keep(500 * MB)).toBe(true);
  expect([lease('a').keep(MB), lease('b').keep(11 * MB), lease('b').keep(10 * MB)]).toEqual([false, false, true]);
  expect(lease('c').keep(1000)).toBe(true);
  first.end();
  expect(lease('a').keep(MB)).toBe(true);
});

test("an owner's stalled answers leave room for another's, and one always reads on", async () => {
  const { lease } = setUp({});
  const [first, overdrawn] = [lease('a'), lease('a')];
  expect([first.read(30 * MB, open), overdrawn.read(30 * MB, open)]).toEqual([undefined, undefined]);
  const waiting = lease('a').read(MB, open);
  expect(waiting).toBeDefined();
  expect(lease('b').read(7 * MB, open)).toBeUndefined();
  first.leave();
  await waiting;
});

test('the event loop turns between two parses', async () => {
  const { lease } = setUp({});
  const order: string[] = [];
  const parses = [1, 2].map(async () => {
    await lease('a').turnToParse(open);
    order.push('parse');
  });
  await afterIo().then(afterIo);
  order.push('other');
  await Promise.all(parses);
  expect(order).toEqual(['parse', 'other', 'parse']);
});

test('anonymous callers keep at most half of the memory, even in one call', () => {
  const { lease } = setUp({});
  expect(lease(ANONYMOUS_OWNER).keep(21 * MB)).toBe(false);
  expect([lease(ANONYMOUS_OWNER).keep(20 * MB), lease(ANONYMOUS_OWNER).keep(MB)]).toEqual([true, false]);
  expect(lease('a').keep(20 * MB)).toBe(true);
});
