import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createGate } from './gate.js';

/** A job's owner is the first letter of its name. Each runs until `finish` is called. */
function setUp(maxWaiting: number) {
  const gate = createGate({ maxRunning: 1, maxWaiting, maxWaitingBytes: 100, full: () => new Error('full') });
  const events: string[] = [];
  let end = () => {};
  function start(name: string, signal = new AbortController().signal, bytes = 0) {
    const work = () =>
      new Promise<void>((resolve) => {
        events.push(name);
        end = resolve;
      });
    gate
      .enter({ owner: name.charAt(0), bytes, signal, endsAt: Number.POSITIVE_INFINITY })
      .then((place) => work().then(() => gate.leave(place)))
      .catch((error) => events.push(`${name} ${error.message}`));
  }
  async function finish(count: number) {
    for (let done = 0; done < count; done++) {
      await nextTurn();
      end();
    }
    await nextTurn();
  }
  return { gate, events, start, finish };
}

test('owners take turns, each in its own order', async () => {
  const { events, start, finish } = setUp(10);
  for (const name of ['a1', 'a2', 'a3', 'a4', 'b1', 'b2']) start(name);
  await finish(0);
  expect(events).toEqual(['a1']);
  await finish(6);
  expect(events).toEqual(['a1', 'a2', 'b1', 'a3', 'b2', 'a4']);
});

test('in a full queue, the owner with most waiting gives way', async () => {
  const { events, start, finish } = setUp(2);
  for (const name of ['a1', 'a2', 'a3', 'a4', 'b1', 'c1']) start(name);
  await finish(3);
  const refused = events.slice(1, 4);
  expect(events).toEqual(['a1', ...refused, 'a2', 'b1']);
  expect(refused.toSorted()).toEqual(['a3 full', 'a4 full', 'c1 full']);
});

test('one that is aborted while it waits never runs, and frees its place', async () => {
  const { events, start, finish } = setUp(1);
  const controller = new AbortController();
  start('a1');
  start('a2', controller.signal);
  controller.abort(new Error('gone'));
  start('a3');
  await finish(2);
  start('a4');
  await finish(0);
  expect(events).toEqual(['a1', 'a2 gone', 'a3', 'a4']);
});

test('past the bytes that may wait, the largest of the owner with most gives way', async () => {
  const { events, start, finish } = setUp(10);
  for (const [name, bytes] of Object.entries({ a1: 500, a2: 80, a3: 10, a4: 20, b1: 30, c1: 101 })) {
    start(name, undefined, bytes);
    await finish(0);
  }
  await finish(3);
  expect(events).toEqual(['a1', 'a4 full', 'a2 full', 'c1 full', 'a3', 'b1']);
});

test('a place that is never left lapses, and leaving it late frees no other', () => {
  const { gate } = setUp(1);
  const lost = gate.tryEnter(performance.now() - 1);
  expect(gate.tryEnter(Number.POSITIVE_INFINITY)).toBeDefined();
  gate.leave(lost ?? expect.unreachable());
  expect(gate.tryEnter(Number.POSITIVE_INFINITY)).toBeUndefined();
});

test('a pause takes room in the queue and no place, and an overdue one gives its room up', async () => {
  const { gate } = setUp(1);
  const controller = new AbortController();
  const entrant = { owner: 'a', bytes: 0, signal: controller.signal, endsAt: Number.POSITIVE_INFINITY };
  const overdue = gate.pause({ ...entrant, endsAt: 0 }, 60_000);
  const paused = gate.pause(entrant, 60_000);
  await expect(overdue).rejects.toThrow('full');
  await expect(gate.pause(entrant, 1)).rejects.toThrow('full');
  expect(gate.tryEnter(0)).toBeDefined();
  controller.abort(new Error('gone'));
  await expect(paused).rejects.toThrow('gone');
});
