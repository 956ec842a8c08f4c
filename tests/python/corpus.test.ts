import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/support/paths.js';
import { affordableCorpora, corpora, corpusSchema, generateCorpus } from '../support/corpus.js';
import { generatePython, lintPython, PYTHON_OUTPUT, runPython } from '../support/python.js';
import { expectSameTools } from './compare.js';

const SLOW = { timeout: 300_000 };

const BUILD_ALL = `
import pydantic
exports = [getattr(tools, name) for name in tools.__all__]
models = [it for it in exports if isinstance(it, type) and issubclass(it, pydantic.BaseModel)]
answer = [len(tools.all_mcp_tools), len(models), all(it.__pydantic_complete__ for it in models)]`;

async function generateBeside(schema: string) {
  const documents = join(schema, '../operations/**/*.graphql');
  const host = { schema, documents, config: { skipDocumentsValidation: true } };
  const python = await generatePython({ schema: '', operations: {}, host });
  const [tools, models, areComplete] = runPython<[number, number, boolean]>(python, BUILD_ALL);
  expect(models).toBeGreaterThan(2 * tools);
  expect(areComplete).toBe(true);
  return python;
}

test("the clinic's module passes Ruff and strict mypy", SLOW, async () => {
  const { project } = await generateBeside(join(root, 'examples/clinic/schema.graphql'));
  expect(lintPython(project, [PYTHON_OUTPUT])).toEqual([]);
});

if (corpora.length === 0) test.skip('the corpora in ../shared, which is absent', () => {});

test.each(affordableCorpora)(
  '%s: every model builds with no warning, and the tools are those of TypeScript',
  SLOW,
  async (name) => {
    const python = await generateBeside(corpusSchema(name));
    expectSameTools(python, (await generateCorpus(name)).tools);
    if (name === 'saleor') expect(lintPython(python.project, [PYTHON_OUTPUT])).toEqual([]);
  },
);
