import { describe, expect, test } from 'vitest';
import { matches } from '../../examples/clinic/backend/cond/evaluate.js';
import { CondError, parse } from '../../examples/clinic/backend/cond/parse.js';

const row = {
  name: "St Anne's",
  address: { city: 'Москва', street: null },
  owner: null,
  opened: new Date('2030-01-31T09:00:00'),
};

function holds(cond: string, variables: Record<string, unknown> = {}): boolean {
  return matches(parse(cond), row, new Map(Object.entries(variables)));
}

test.each([
  ["it.address.city == 'Москва'", true],
  ["it.address.city == 'москва'", false],
  ["it.address.city.$upper == 'москва'.$upper", true],
  ["('мос' + 'ква').$upper == 'МОСКВА'", true],
  ["it.name == 'St Anne''s'", true],
  ["\n  'a'<'b'\n", true],
  ["'a' > 'a'", false],
  ["it.name $like 'St' + '%'", true],
  ["it.name $like 'St'", false],
  ["it.name $like 'Anne%'", false],
  ["it.name $like '%n%e%'", true],
  ["it.name $like 'S_ %'", true],
  ["it.name $like 'S.*'", false],
  ["'' $like '%'", true],
  ["'' $like '_'", false],
  ["'a' == 'a' || 'a' == 'b' && 'a' == 'b'", true],
  ["('a' == 'a' || 'a' == 'b') && 'a' == 'b'", false],
  ["it.address.street.$upper $like '%'", false],
  ['it.address.street == it.address.street', false],
  ["it.owner.name == 'x' || it.name $like 'St%'", true],
])('%j is %s', (cond, expected) => {
  expect(holds(cond)).toBe(expected);
});

test('a pattern with many wildcards is answered at once', () => {
  expect(holds(`\${text} $like \${pattern}`, { text: 'a'.repeat(200), pattern: `${'%a'.repeat(50)}b` })).toBe(false);
});

describe('a variable', () => {
  test('compares as a date', () => {
    const later = new Date('2030-01-31T09:00:01');
    expect(holds(`it.opened < \${at}`, { at: later })).toBe(true);
    expect(holds(`it.opened > \${at}`, { at: later })).toBe(false);
    expect(holds(`it.opened == \${at}`, { at: new Date(row.opened) })).toBe(true);
  });

  test.each(["x' || 'a' == 'a", 'it.name', `\${other}`, "'"])('holding %j is only text', (value) => {
    expect(holds(`it.name == \${value}`, { value, other: row.name })).toBe(false);
    expect(holds(`\${value} == '${value.replaceAll("'", "''")}'`, { value })).toBe(true);
  });
});

test.each([
  [`it.name == \${jwt:name}`, { name: row.name }, true],
  [`it.name == \${jwt:name}`, {}, false],
  [`it.address.street == \${jwt:street}`, {}, false],
  [`'a' $in \${jwt:roles}`, { roles: ['b', 'a'] }, true],
  [`'a' $in \${jwt:roles}`, { roles: ['ab'] }, false],
  [`'a' $in \${[]:jwt:realm.roles}`, { realm: { roles: ['a'] } }, true],
  [`'a' $in \${[]:jwt:realm.roles}`, { realm: 'a' }, false],
  [`'a' $in \${jwt:constructor}`, {}, false],
])('%j with the claims %j is %s', (cond, claims, expected) => {
  expect(matches(parse(cond), row, new Map(), claims)).toBe(expected);
});

test.each([
  ["'S' $in it.name", 'takes a list'],
  ['', 'unexpected end'],
  ['it.name ==', 'unexpected end'],
  ["(it.name == 'a'", 'unexpected end'],
  ["it.name == 'a')", 'unexpected ")"'],
  ["it.name == 'a", `unexpected "'"`],
  ["it.name != 'a'", 'unexpected "!="'],
  ["it.name.$lower == 'a'", 'unexpected ".$lower"'],
  ["it.name $between ('a', 'b')", 'unexpected "$between"'],
  ['true', 'unexpected "true"'],
  ["it.nmae == 'a'", 'no field "nmae"'],
  ["it.constructor == 'a'", 'no field "constructor"'],
  ["'a' == 'a' || it.name.length == 'a'", 'no field "length"'],
  [`it.name == \${name}`, 'pass $name to @strExpr'],
  ['it.name', 'expected a comparison'],
  ["'a' == 'a' || it.name", 'expected a comparison'],
  ["it.opened == '2030'", 'two texts or two dates'],
  ["it.opened $like '2030%'", 'take text'],
])('%j is refused: %s', (cond, message) => {
  expect(() => holds(cond)).toThrow(CondError);
  expect(() => holds(cond)).toThrow(message);
});
