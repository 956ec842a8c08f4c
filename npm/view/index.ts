// `graphql-codegen-mcp/view`: what a team's own view needs in the browser.
import type { App } from '@modelcontextprotocol/ext-apps';
import { drawApproval } from './approval.js';
import { h } from './dom.js';
import { call, connect, dataOf, type Result, textOf, viewDataOf } from './host.js';
import theme from './theme.css';

/** The type of a generated `NameDocument`. */
interface Typed {
  __apiType?: (variables: never) => unknown;
}
type DataOf<Document extends Typed> = ReturnType<NonNullable<Document['__apiType']>>;
type VariablesOf<Document extends Typed> = Parameters<NonNullable<Document['__apiType']>>[0];

export interface ViewOptions<Data> {
  /** Takes the result of the call that the view is shown for, with its private fields. */
  onResult(data: Data): void;
  /** Takes the reason if that call failed, or was cancelled or declined. */
  onError(error: Error): void;
}

export interface View {
  /** Calls one of the server's tools through the host. It rejects if the call fails or is declined. */
  callTool<Document extends Typed>(name: string, variables: VariablesOf<Document>): Promise<DataOf<Document>>;
}

/** Connects to the host, and gives the document the host's theme and style variables. */
export async function openView<Document extends Typed>(options: ViewOptions<DataOf<Document>>): Promise<View> {
  const app = await connect((result, from) => {
    void settle<DataOf<Document>>(from, result).then(options.onResult, options.onError);
  });
  return { callTool: async (name, variables) => settle(app, await call(app, name, variables)) };
}

async function settle<Data>(app: App, first: Result): Promise<Data> {
  const result = await afterApproval(app, first);
  if (result.isError) throw new Error(textOf(result));
  return dataOf(result) as Data;
}

/** A call that needs approval gets the built-in form, which the view's own styles cannot reach. */
async function afterApproval(app: App, result: Result): Promise<Result> {
  const { approval } = viewDataOf(result);
  if (!approval) return result;
  const holder = h('div');
  document.body.prepend(holder);
  return new Promise<Result>((resolve) => {
    holder.attachShadow({ mode: 'open' }).append(h('style', {}, theme), drawApproval(app, approval, resolve));
    holder.scrollIntoView({ block: 'nearest' });
  }).finally(() => holder.remove());
}
