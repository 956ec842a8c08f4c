import { expect, test } from 'vitest';
import { changesBetween, contractOf } from './contracts.js';

const schema = 'type Query { notes(cond: String): [Note!]! } type Note { text: String }';
const operations = 'query mine { notes { text } }';

const contractWith = (mine: object) => contractOf({ schema, operations, config: { tools: { mine } } });
const rows = (...conds: string[]) => ({ pathConditions: conds.map((cond) => ({ path: 'notes', cond })) });
const check = (conditionValue: string, more?: object) => ({ checkSelects: [{ conditionValue, ...more }] });
const excluded = (rules: object) => ({ ...rules, exclude: true });

test('the contract records the rules of tools and of other operations', () => {
  const rules = { ...rows('it.a'), ...check('it.b', { typeName: 'Note' }) };
  const recorded = { checkSelects: [{ conditionValue: 'it.b', typeName: 'Note' }], pathConditions: { notes: 'it.a' } };
  expect(JSON.parse(contractWith(rules)).tools.Mine.permissions).toEqual(recorded);
  expect(JSON.parse(contractWith(excluded(rules))).otherPermissions).toEqual({ mine: recorded });
  expect(contractWith({})).not.toMatch(/permissions/i);
});

test.each<[object, object, string[]]>([
  [rows('it.a'), {}, ['review row-rule-removed Mine: the rows of notes are no longer held to "it.a"']],
  [{}, rows('it.a'), ['review row-rule-added Mine: the rows of notes are now held to "it.a"']],
  [
    rows('it.a', 'it.b'),
    rows('it.b'),
    ['review row-rule-changed Mine: the rule for the rows of notes changed from "(it.a) && (it.b)" to "it.b"'],
  ],
  [rows('it.a', 'it.b'), rows('it.b', 'it.a'), []],
  [check('it.a'), {}, ['review check-removed Mine: the check "it.a" no longer applies']],
  [
    check('it.a'),
    check('it.a', { typeName: 'Note' }),
    [
      'breaking check-added Mine: callers must now pass the check "it.a" on Note',
      'review check-removed Mine: the check "it.a" no longer applies',
    ],
  ],
  [check('it.a'), check('it.a', { description: 'Why' }), []],
  [excluded(check('it.a')), excluded({}), ['review check-removed mine: the check "it.a" no longer applies']],
  [excluded(check('it.a')), check('it.a'), ['review query-added Mine: a new query']],
])('diff reports %j becoming %j', (before, after, expected) => {
  const changes = changesBetween(contractWith(before), contractWith(after));
  expect(changes.map(({ level, kind, tool, message }) => `${level} ${kind} ${tool}: ${message}`)).toEqual(expected);
});
