import fc from 'fast-check';
import { buildSchema, getVariableValues, type OperationDefinitionNode, parse } from 'graphql';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import { expect, test } from 'vitest';
import { inputModel, printInputModel, SCALAR_SCHEMAS, validVariables } from '../support/arbitrary-inputs.js';
import { generate } from '../support/codegen.js';
import { internalsOf } from '../support/internals.js';
import { compileJsonSchema } from '../support/json-schema.js';
import { withoutPrototypes } from '../support/mock-api.js';
import { propertyRuns } from '../support/property.js';
import { asGeminiReads, bytesOf, FAULTS_BY_PROFILE, PROFILES } from './client-rules.js';
import { spellStrictly } from './spell.js';

const cases = fc.record({
  drawn: inputModel.chain((model) =>
    fc.record({ model: fc.constant(model), values: fc.array(validVariables(model), { minLength: 1, maxLength: 12 }) }),
  ),
  budget: fc.oneof(fc.integer({ min: 512, max: 4000 }), fc.constantFrom(512, 4600, false as const)),
});

test.each(PROFILES)(
  'under %s and any budget, a valid value can be written and reaches the API as meant',
  async (profile) => {
    const seen = { cut: 0, whole: 0 };
    const property = fc.asyncProperty(cases, async ({ drawn: { model, values }, budget }) => {
      const project = printInputModel(model);
      const config = { clientProfile: profile, inputSchemaBudget: budget, scalarSchemas: SCALAR_SCHEMAS };
      const tool = (await generate({ ...project, config })).tool('Run');
      seen[internalsOf(tool).isInputCut ? 'cut' : 'whole'] += 1;
      expect(FAULTS_BY_PROFILE[profile](tool)).toEqual([]);
      if (budget) expect(bytesOf(tool.inputJsonSchema)).toBeLessThanOrEqual(budget);

      const schema = buildSchema(project.schema);
      const { variableDefinitions = [] } = parse(project.operations).definitions[0] as OperationDefinitionNode;
      const isAdvertised = compileJsonSchema(
        profile === 'gemini' ? asGeminiReads(tool.inputJsonSchema) : tool.inputJsonSchema,
      );
      let sent: unknown;
      const fetch = (_url: string, { body }: RequestInit) => {
        sent = JSON.parse(body as string).variables;
        return Response.json({ data: { run: 1 } });
      };
      const handler = createRuntime({ endpoint: 'http://127.0.0.1/graphql', fetch }).defaultMcpHandler(tool);

      for (const value of values) {
        expect(getVariableValues(schema, variableDefinitions, withoutPrototypes(value)).errors).toBeUndefined();
        const args = profile === 'openai-strict' ? spellStrictly(value, tool.inputJsonSchema) : value;
        expect(isAdvertised(args), JSON.stringify(args)).toBe(true);
        expect(tool.config.inputSchema.safeParse(args).error).toBeUndefined();
        expect(await handler(args)).not.toHaveProperty('isError');
        expect(sent).toEqual(value);
      }
    });
    await fc.assert(property, propertyRuns(50));
    expect(Math.min(seen.cut, seen.whole)).toBeGreaterThan(2);
  },
);
