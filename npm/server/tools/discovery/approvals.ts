// What asking the person adds to a client's list, and the tools through which a view gives their answer and recalls it.
import * as z from 'zod/v4';
import { type Api, type CallableTool, zodTool } from '../../../runtime/call/index.js';
import { isObject, memoized, once, parseJson } from '../../../support/index.js';
import { ANSWER_TOOL, abilitiesOf, RECALL_TOOL, wayToAsk } from '../../elicitation.js';
import type { HandlerSettings } from '../../options.js';
import { withBuiltInView } from '../../views/index.js';
import { type Row, rowOf, type Table } from '../table.js';
import { callToolFor } from './call-tools.js';
import type { Discovery } from './index.js';

/** Claude Code asks on every call of a tool that has this. */
const ASKS_ITSELF = 'anthropic/requiresUserInteraction';

export function withApprovals(inner: Discovery, table: Table, ownApi: Api, settings: HandlerSettings): Discovery {
  const asking = inner.allowed.filter(({ mayConfirm }) => mayConfirm);
  const [answering, recalling] = [rowOf(answerTool(), ownApi), rowOf(recallTool(), ownApi)];
  const callTools = new Set(settings.discovery === 'search' ? asking.map(callToolFor) : []);

  const listedAs = (mark: (tool: ReturnType<Row['listing']>) => ReturnType<Row['listing']>) =>
    memoized((row: Row): Row => ({ ...row, listing: once(() => mark(row.listing())) }));
  const withView = listedAs(withBuiltInView);
  const withPrompt = listedAs((tool) => ({ ...tool, _meta: { ...tool._meta, [ASKS_ITSELF]: true } }));

  return {
    ...inner,
    async listedFor(caller, declared) {
      const client = abilitiesOf(caller, declared);
      const rows = (await inner.listedFor(caller, declared)).map((row) => {
        if (!row.tool.isForModel || !(row.mayConfirm || callTools.has(row.name))) return row;
        const mutates = row.mutates || row.name === callToolFor({ mutates: true });
        const way = wayToAsk({ ...row, mutates }, client, settings.trustClientPrompt);
        return way === 'view' ? withView(row) : way === 'client-prompt' ? withPrompt(row) : row;
      });
      return client.views ? [...rows, answering, recalling] : rows;
    },

    // The ticket is the guard, so it does not matter here what the client has declared.
    async resolve(name, args, caller) {
      if (name !== ANSWER_TOOL && name !== RECALL_TOOL) return inner.resolve(name, args, caller);
      const called = name === ANSWER_TOOL ? answering : recalling;
      const { variables, problems } = called.tool.readArguments(args);
      if (problems.length > 0) return { kind: 'tool', row: called, args };
      const { ticket, tool, arguments: shown, approve } = variables as z.output<z.ZodObject<ReturnType<typeof input>>>;
      const [signed = ''] = ticket.split(' ', 1);
      if (called === recalling) return { kind: 'tool', row: called, args, recall: { signed, tool, shown } };
      const row = table.get(tool);
      if (!row) return { kind: 'unknown', name: tool, api: ownApi };
      const given = ticket.slice(signed.length + 1);
      const own = parseJson(given);
      return { kind: 'tool', row, args: isObject(own) ? own : shown, answer: { signed, given, shown, approve } };
    },
  };
}

function approvalInput() {
  return {
    ticket: z.string().describe("The approval's ticket"),
    tool: z.string().describe("The approval's tool"),
    arguments: z.looseObject({}).meta({ additionalProperties: true }).describe("The approval's arguments"),
  };
}

function input() {
  return { ...approvalInput(), approve: z.boolean().describe("The person's answer") };
}

function answerTool(): CallableTool {
  return toolOfViews({
    name: ANSWER_TOOL,
    title: 'Answer an approval',
    description: "Gives the person's answer to an approval. Only the view that shows the approval can call it.",
    annotations: { readOnlyHint: false, destructiveHint: true },
    input,
  });
}

function recallTool(): CallableTool {
  return toolOfViews({
    name: RECALL_TOOL,
    title: 'Recall an approval',
    description: 'Tells a reopened view whether its approval was answered, and what came of that. It runs nothing.',
    annotations: { readOnlyHint: true },
    input: approvalInput,
  });
}

/** By itself, it only refuses bad arguments. */
function toolOfViews(spec: Parameters<typeof zodTool>[0]): CallableTool {
  return zodTool({ ...spec, meta: { ui: { visibility: ['app'] } } }, 'query', () => {
    throw new Error(`${spec.name} was given a call that it should have passed on.`);
  });
}
