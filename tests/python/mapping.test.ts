import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/support/paths.js';
import { accepted, mappingCases, refused } from '../plugin/mapping-cases.js';
import { generate, type Input } from '../support/codegen.js';
import { createProject } from '../support/project.js';
import { generatePython, lintPython, type Trial } from '../support/python.js';
import { expectSameTools, neighbours } from './compare.js';

interface Case extends Input {
  name: string;
  input: { accept: unknown[]; reject: unknown[] };
  output: { accept: unknown[]; reject: unknown[] };
}

const ownCases = mappingCases.map(
  (it): Case => ({
    ...it,
    input: { accept: accepted(it.variables), reject: refused(it.variables) },
    output: { accept: accepted(it.result), reject: refused(it.result) },
  }),
);

const folder = join(root, '../shared/cases');
const sharedCases = (existsSync(folder) ? readdirSync(folder) : []).map(
  (name): Case => ({ name, ...JSON.parse(readFileSync(join(folder, name), 'utf8')) }),
);
if (sharedCases.length === 0) test.skip('the cases in ../shared, which is absent', () => {});

const modules = createProject();
const files: string[] = [];

test.each([...ownCases, ...sharedCases])(
  '$name: Pydantic agrees with Zod, on its values and those near them',
  async (it) => {
    const [{ tools }, python] = [await generate(it), await generatePython(it)];
    const file = `${it.name.replace(/\W/g, '_')}.py`;
    modules.write({ [file]: python.source });
    // Inheritance and names are where type checkers object, and each file takes them a while.
    if (/^class (?!_)\w+(_\(|\((?!_))/m.test(python.source.split('def _levels')[0] ?? '')) files.push(file);

    const trials = (model: Trial[0], { accept, reject }: Case['input']) =>
      [...accept, ...reject, ...accept.flatMap(neighbours).slice(0, 1500)].map((value): Trial => [model, value]);
    expectSameTools(python, tools, [...trials('variables_model', it.input), ...trials('result_model', it.output)]);
  },
);

test('the modules that inherit or rename pass Ruff and strict mypy', { timeout: 300_000 }, () => {
  expect(files.length).toBeGreaterThan(5);
  expect(lintPython(modules, files)).toEqual([]);
});
