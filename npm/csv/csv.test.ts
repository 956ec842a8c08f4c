import { expect, test } from 'vitest';
import { toCsv, withoutFormulas } from './index.js';

test.each([
  `'=1+1,"'@a ""b""",x;'+c\r\n '-2+3`,
  `\uFEFF'=1,"a;'=2","b\t'=3","c\n""'=4",'＝5`,
  `\uFEFF"a,",'=1,"b"`,
  `a;"b,'=1"`,
  ` "a,",'=1,"`,
  `'-1,5+A1\na,-1,2026-01-02\n-1,5,b`,
  `"'-2\n*A1",'-2\t*A1`,
])('%j has an apostrophe wherever a spreadsheet could start a formula', (guarded) => {
  expect(withoutFormulas(guarded.replaceAll("'", ''))).toBe(guarded);
});

test.each(['\uFEFF"a, -b",-2.5,"-1,5",+3%,x=y,-\r\n', 'Ulm;-2,5;"a b"\n-1e-7;"-3"'])('%j stays as it is', (csv) => {
  expect(withoutFormulas(csv)).toBe(csv);
});

test('rows go through the same guard', () => {
  expect(toCsv([['a;=1', 'Hi, @ann', -1, null]])).toBe(`\uFEFF"a;'=1","Hi, @ann",-1,\r\n`);
});
