// graphql-js, Zod, the JSON Schema, the TypeScript types and Pydantic agree on drawn schemas, operations and values.
import fc from 'fast-check';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { neighbours } from '../python/compare.js';
import { contractOf, schemaIn } from '../review/contracts.js';
import { inputModel, printInputModel, SCALAR_SCHEMAS, validVariables } from '../support/arbitrary-inputs.js';
import { type Generated, generate, type Input } from '../support/codegen.js';
import { compileJsonSchema } from '../support/json-schema.js';
import { mockApi } from '../support/mock-api.js';
import { propertyRuns } from '../support/property.js';
import { generatePython, runPython } from '../support/python.js';
import { typeCheck } from '../support/type-check.js';
import { CONDITION_VALUES, outputModel, printOutputModel } from './drawn-selections.js';
import { asTypeScriptSeesIt, type Judge, resultJudge, returnableJudge, variablesJudge } from './graphql-verdicts.js';

const NEAR_VALUES = 12;
/** Each step of shrinking starts `tsc` or Python again. */
const TIME_TO_SHRINK = { timeout: 1_800_000 };

/** The variables or the result of one operation. */
interface Subject {
  query: string;
  side: 'input' | 'output';
  /** graphql-js takes or returned these. */
  right: unknown[];
  /** One change away from a right one. */
  near: unknown[];
  judgeOf: (schema: string, query: string) => Judge;
}

interface Case {
  input: Input;
  subjects: Subject[];
}

function withNeighbours(right: unknown[], seed: number): Pick<Subject, 'right' | 'near'> {
  const near = right.flatMap((value) => {
    const all = neighbours(value);
    const picks = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: Math.min(NEAR_VALUES, all.length) });
    return picks.map((pick) => all[pick % all.length]);
  });
  return { right, near };
}

/** A failure shows the sources, not every value. */
const shown = (it: Case): Case =>
  Object.assign(it, { [fc.toStringMethod]: () => `\n${it.input.schema}\n\n${it.input.operations}\n` });

const valueSeed = fc.noShrink(fc.nat());

const resultCases = fc.tuple(outputModel, valueSeed).map(([model, seed]) => {
  const { schema, queries } = printOutputModel(model);
  const execute = mockApi(schema);
  const subjects = queries.map((query): Subject => {
    const right = [...CONDITION_VALUES, ...CONDITION_VALUES].map((it, index) => execute(query, it, seed + index));
    return { query, side: 'output', judgeOf: resultJudge, ...withNeighbours(right, seed) };
  });
  return shown({ input: { schema, operations: [...queries, 'query other { __typename }'].join('\n') }, subjects });
});

// TypeScript finds a `constructor` on every object.
const typableInputModel = inputModel.map((drawn): typeof drawn =>
  JSON.parse(JSON.stringify(drawn).replaceAll('"constructor"', '"builder"')),
);

const variablesCases = (models: typeof inputModel) =>
  fc.tuple(models, valueSeed).map(([model, seed]) => {
    const { schema, operations } = printInputModel(model);
    const values = withNeighbours(fc.sample(validVariables(model), { seed, numRuns: 12 }), seed);
    // A budget would loosen the JSON Schema.
    const config = { scalarSchemas: SCALAR_SCHEMAS, inputSchemaBudget: 10_000_000 };
    const subject: Subject = { query: operations, side: 'input', judgeOf: variablesJudge, ...values };
    return shown({ input: { schema, operations, config }, subjects: [subject] });
  });

const toolName = ({ query }: Subject) => query.replace(/^query (\w)(\w*).*/s, (_, a, b) => a.toUpperCase() + b);
const valuesOf = ({ right, near }: Subject) => [...right, ...near];
const about = ({ query }: Subject, value: unknown) => `${query}\n${JSON.stringify(value)}\n`;

function zodOf(generated: Generated, subject: Subject): ToolDefinition['inputSchemaObject' | 'outputSchemaObject'] {
  return generated.tool(toolName(subject))[`${subject.side}SchemaObject`];
}

const DUMP_VALUES = `
import pydantic
by_name = {it.name: it for it in tools.all_mcp_tools}
def dump(model, value):
    try: return model.model_validate(value).model_dump(mode="json", by_alias=True, exclude_unset=True)
    except pydantic.ValidationError: return "refused"
answer = [
    [dump(by_name[name].variables_model if side == "input" else by_name[name].result_model, it) for it in values]
    for name, side, values in given
]`;

describe.each([
  ['variables', variablesCases(inputModel), variablesCases(typableInputModel)],
  ['results', resultCases, resultCases],
])('%s', (_, drawn, typable) => {
  const cases = fc.noBias(drawn);

  test('Zod and the JSON Schema agree with graphql-js', TIME_TO_SHRINK, async () => {
    const seen = { taken: 0, refused: 0 };
    const property = fc.asyncProperty(cases, async ({ input, subjects }) => {
      const generated = await generate(input);
      for (const subject of subjects) {
        const zod = zodOf(generated, subject);
        const isAdvertised = compileJsonSchema(generated.tool(toolName(subject))[`${subject.side}JsonSchema`] as never);
        const isInContract = compileJsonSchema(schemaIn(contractOf(input as never), toolName(subject), subject.side));
        const isAllowed = subject.judgeOf(input.schema, subject.query);
        const isReturnable =
          subject.side === 'output' && returnableJudge(input.schema, subject.query, CONDITION_VALUES);
        for (const value of valuesOf(subject)) {
          const { success, data } = zod.safeParse(value);
          const label = about(subject, value);
          if (success || subject.right.includes(value)) expect(data, `Zod on ${label}`).toEqual(value);
          // To graphql-js, another branch's key is an added one. Zod checks all of its value, and the JSON Schema part.
          const isStray = isReturnable && !success && isAllowed(value) && !isReturnable(value);
          if (isReturnable && subject.right.includes(value)) expect(isReturnable(value), label).toBe(true);
          if (isStray) continue;
          expect(isAllowed(value), `graphql-js on ${label}`).toBe(success);
          expect(isInContract(value), `the contract on ${label}`).toBe(success);
          // A listed output schema is open to what a tool tolerates.
          if (success || subject.side === 'input') expect(isAdvertised(value), `the listing on ${label}`).toBe(success);
          seen[success ? 'taken' : 'refused']++;
        }
      }
    });
    await fc.assert(property, propertyRuns(4, 8));
    expect(Math.min(seen.taken, seen.refused)).toBeGreaterThan(50);
  });

  test(
    'the types take right values, and refuse what is wrong in a way that types can say',
    TIME_TO_SHRINK,
    async () => {
      const property = fc.asyncProperty(fc.noBias(typable), async ({ input, subjects }) => {
        const { project } = await generate(input);
        const lines = subjects.flatMap((subject) => {
          const type = `tools.${toolName(subject)}Query${subject.side === 'input' ? 'Variables' : ''}`;
          const isAllowed = subject.judgeOf(asTypeScriptSeesIt(input.schema), asTypeScriptSeesIt(subject.query));
          const take = (value: unknown) => `(${JSON.stringify(value)}) satisfies ${type};`;
          const wrong = subject.near.filter((value) => !isAllowed(value));
          return [...subject.right.map(take), ...wrong.flatMap((value) => ['// @ts-expect-error', take(value)])];
        });
        lines.unshift(`import type * as tools from './tools.js';`, 'export type Tools = typeof tools;');
        project.write({ 'values.ts': lines.join('\n') });
        const [error] = typeCheck([project.path('values.ts')], { types: [] });
        const line = Number(error?.match(/values\.ts\((\d+)/)?.[1]);
        expect(error, lines.slice(line - 1, line + 1).join('\n')).toBeUndefined();
      });
      await fc.assert(property, propertyRuns(2, 3));
    },
  );

  test('Pydantic takes what Zod takes, and dumps it as it came', TIME_TO_SHRINK, async () => {
    const property = fc.asyncProperty(cases, async ({ input, subjects }) => {
      const [generated, python] = [await generate(input), await generatePython(input)];
      const given = subjects.map((subject) => [toolName(subject), subject.side, valuesOf(subject)]);
      const dumps = runPython<unknown[][]>(python, DUMP_VALUES, given);
      for (const [index, subject] of subjects.entries()) {
        for (const [position, value] of valuesOf(subject).entries()) {
          const expected = zodOf(generated, subject).safeParse(value).success ? value : 'refused';
          expect(dumps[index]?.[position], about(subject, value)).toEqual(expected);
        }
      }
    });
    await fc.assert(property, propertyRuns(2, 3));
  });
});
