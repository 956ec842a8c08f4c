import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileJsonSchema, type JsonSchema } from '../support/json-schema.js';
import { propertyRuns } from '../support/property.js';
import { changesBetween, contractOf, schemaIn } from './contracts.js';
import { choices, mutation, sourcesOf } from './drawn-project.js';
import { guessValue, type Random } from './samples.js';

const runs = propertyRuns(100, 250);
const { seed, numRuns } = runs;
const SAMPLES = 150;

const schemaOf = (contract: string, side: string) => schemaIn(contract, 'Pets', side);

const validators = new Map<string, (value: unknown) => boolean>();

/** Compiling takes most of the time, and each schema is needed twice. */
function validatorOf(schema: JsonSchema) {
  const text = JSON.stringify(schema);
  const validator = validators.get(text) ?? compileJsonSchema(schema);
  validators.set(text, validator);
  return validator;
}

const dice = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 10_007 });

/** A value of one contract's schema that the other's refuses. */
function findWitness(side: string, from: string, to: string): unknown {
  const [own, other] = [schemaOf(from, side), schemaOf(to, side)];
  if (JSON.stringify(own) === JSON.stringify(other)) return undefined;
  const [isOwn, isOther] = [validatorOf(own), validatorOf(other)];
  let throws = 0;
  const random: Random = (count) => (dice[throws++ % dice.length] ?? 0) % count;
  const values = Array.from({ length: SAMPLES }, () => guessValue(own, random)).filter(isOwn);
  return values.find((value) => !isOther(value));
}

test('a change is never called safe when an old input is refused, or a new output breaks the old schema', () => {
  const seen: Record<string, number> = {};
  fc.assert(
    fc.property(choices, mutation, (project, mutated) => {
      const before = contractOf(sourcesOf(project));
      const after = contractOf(sourcesOf({ ...project, ...mutated }));
      // Undoing a change is a change too.
      for (const [old, next] of [
        [before, after],
        [after, before],
      ] as const) {
        const changes = changesBetween(old, next);
        const witnesses = { input: findWitness('input', old, next), output: findWitness('output', next, old) };
        for (const [side, witness] of Object.entries(witnesses)) {
          const own = changes.filter(({ path }) => path.startsWith(side));
          const isBreaking = own.some(({ level }) => level === 'breaking');
          if (!isBreaking) expect(witness, `an ${side} that shows a break`).toBeUndefined();
          const outcome = `${side} ${isBreaking ? (witness ? 'shown to break' : 'not shown to break') : 'safe'}`;
          if (own.length > 0) seen[outcome] = (seen[outcome] ?? 0) + 1;
        }
      }
    }),
    runs,
  );

  // Both verdicts occur, and samples bear out most breaks. So neither calling all breaking nor blind samples pass.
  for (const side of ['input', 'output']) {
    expect(seen[`${side} safe`]).toBeGreaterThan(numRuns / 20);
    expect(seen[`${side} shown to break`]).toBeGreaterThan(numRuns / 10);
    expect(seen[`${side} shown to break`]).toBeGreaterThan(3 * (seen[`${side} not shown to break`] ?? 0));
  }
});

test('renaming types and fragments, or writing fragments in place, changes only the document', () => {
  fc.assert(
    fc.property(choices, fc.boolean(), (project, usesFragments) => {
      const renamed = sourcesOf({ ...project, usesFragments }, 'Renamed');
      const changes = changesBetween(contractOf(sourcesOf(project)), contractOf(renamed));
      expect(changes.filter(({ kind }) => kind !== 'document-changed')).toEqual([]);
    }),
    { ...runs, numRuns: Math.ceil(numRuns / 3) },
  );
});
