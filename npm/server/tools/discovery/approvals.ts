// What asking the person adds to a client's list, and the tool through which a view gives their answer.
import * as z from 'zod/v4';
import { type Api, type CallableTool, zodTool } from '../../../runtime/call/index.js';
import type { Variables } from '../../../runtime/index.js';
import { isObject, memoized, once, parseJson, valueAt } from '../../../support/index.js';
import { type Abilities, abilitiesOf } from '../../elicitation.js';
import type { HandlerSettings } from '../../options.js';
import { withBuiltInView } from '../../views/index.js';
import { type Row, rowOf, type Table } from '../table.js';
import { callToolFor } from './call-tools.js';
import type { Discovery } from './index.js';

const ANSWER_TOOL = 'answer_approval';
/** Claude Code asks on every call of a tool that has this. */
const ASKS_ITSELF = 'anthropic/requiresUserInteraction';

/** What a view sent to `answer_approval`. None of it has been verified. */
export interface ViewAnswer {
  signed: string;
  /** The arguments as the model gave them, in JSON. */
  given: string;
  /** The arguments as the person read them. */
  shown: Variables;
  approve: boolean;
}

/** A ticket carries the model's own arguments, since those that a person reads cannot always be read again. */
export function joinTicket({ signed, given }: Pick<ViewAnswer, 'signed' | 'given'>): string {
  return `${signed} ${given}`;
}

/**
 * How the person is asked about a call. A view comes first, since a client may declare elicitation and never show it.
 * But a view that the team registered itself may not draw approvals. A client's own prompt is for writes alone.
 */
export function wayToAsk(
  { tool, mutates }: Row,
  { views, forms }: Abilities,
  trustClientPrompt: boolean,
): 'view' | 'form' | 'client-prompt' | undefined {
  if (views && !(forms && valueAt(tool.config._meta, ['ui']))) return 'view';
  if (forms) return 'form';
  return trustClientPrompt && mutates ? 'client-prompt' : undefined;
}

export function withApprovals(inner: Discovery, table: Table, ownApi: Api, settings: HandlerSettings): Discovery {
  const asking = inner.allowed.filter(({ mayConfirm }) => mayConfirm);
  if (asking.length === 0) return inner;
  if (table.has(ANSWER_TOOL))
    throw new TypeError(`The server adds a tool named ${ANSWER_TOOL}. Rename yours, or give it a \`prefix\`.`);
  const answering = rowOf(answerTool(), ownApi);
  const callTools = new Set(settings.discovery === 'search' ? asking.map(callToolFor) : []);

  const listedAs = (mark: (tool: ReturnType<Row['listing']>) => ReturnType<Row['listing']>) =>
    memoized((row: Row): Row => ({ ...row, listing: once(() => mark(row.listing())) }));
  const withView = listedAs(withBuiltInView);
  const withPrompt = listedAs((tool) => ({ ...tool, _meta: { ...tool._meta, [ASKS_ITSELF]: true } }));

  return {
    ...inner,
    listedFor(caller, declared) {
      const client = abilitiesOf(caller, declared);
      const rows = inner.listedFor(caller, declared).map((row) => {
        if (!row.tool.isForModel || !(row.mayConfirm || callTools.has(row.name))) return row;
        const mutates = row.mutates || row.name === callToolFor({ mutates: true });
        const way = wayToAsk({ ...row, mutates }, client, settings.trustClientPrompt);
        return way === 'view' ? withView(row) : way === 'client-prompt' ? withPrompt(row) : row;
      });
      return client.views ? [...rows, answering] : rows;
    },

    // The ticket is the guard, so it does not matter here what the client has declared.
    resolve(name, args, caller) {
      if (name !== ANSWER_TOOL) return inner.resolve(name, args, caller);
      const { variables, problems } = answering.tool.readArguments(args);
      if (problems.length > 0) return { kind: 'tool', row: answering, args };
      const { ticket, tool, arguments: shown, approve } = variables as z.output<z.ZodObject<ReturnType<typeof input>>>;
      const row = table.get(tool);
      if (!row) return { kind: 'unknown', name: tool, api: ownApi };
      const [signed = ''] = ticket.split(' ', 1);
      const given = ticket.slice(signed.length + 1);
      const own = parseJson(given);
      return { kind: 'tool', row, args: isObject(own) ? own : shown, answer: { signed, given, shown, approve } };
    },
  };
}

function input() {
  return {
    ticket: z.string().describe("The approval's ticket"),
    tool: z.string().describe("The approval's tool"),
    arguments: z.looseObject({}).meta({ additionalProperties: true }).describe("The approval's arguments"),
    approve: z.boolean().describe("The person's answer"),
  };
}

/** By itself, it only refuses bad arguments. */
function answerTool(): CallableTool {
  const spec = {
    name: ANSWER_TOOL,
    title: 'Answer an approval',
    description: "Gives the person's answer to an approval. Only the view that shows the approval can call it.",
    annotations: { readOnlyHint: false, destructiveHint: true },
    meta: { ui: { visibility: ['app'] } },
    input,
  };
  return zodTool(spec, 'query', () => {
    throw new Error(`${ANSWER_TOOL} was given a call that it should have passed on.`);
  });
}
