// What a view is given beside a result. It travels in the result's `_meta`, which hosts keep from the model.
import type { Verdict } from '../errors/index.js';

export const VIEW_DATA_KEY = 'graphql-codegen-mcp/view';

export interface ViewData {
  /** The tool that ran, also behind `call_read_tool`. */
  tool?: string;
  title?: string;
  /** The result with its private fields, if it has any. Otherwise `structuredContent` is all of it. */
  data?: object;
  layout?: Layout;
  /** The call that gives the next page. */
  next?: { name: string; arguments: object };
  /** What a script showed. */
  shown?: Shown[];
  approval?: { tool: string; message: string; arguments: object; ticket: string };
  /** From `recall_approval`: the approval needs no answer any more. */
  wasAnswered?: true;
  /** Only a write has one. */
  verdict?: Verdict;
}

/** How to draw a result, by its shape. */
export interface Layout {
  /** A table has a row for each item of a list, and a card shows one record. */
  kind: 'table' | 'card';
  /** The keys that lead from the result to the list or the record. A null may come before their end. */
  path: string[];
  /** None if the tool has no shape to take them from. */
  columns: Column[];
}

export interface Column {
  /** The keys that lead from an item or the record to the value. An item that is no object has none. */
  path: string[];
  /** Those keys, without the `node` of a connection's edge. */
  label: string;
  /** A `list` may hold records, and `json` is a custom scalar that may hold anything. */
  kind: 'text' | 'id' | 'number' | 'boolean' | 'enum' | 'list' | 'json';
  /** The model is not shown it, so a view must not tell it to the model. */
  isPrivate?: true;
}

export type Shown =
  | { kind: 'table'; title?: string; rows: object[] }
  | {
      kind: 'chart';
      type: 'bar' | 'line';
      title?: string;
      labels: string[];
      series: { name: string; values: number[] }[];
    }
  | { kind: 'file'; name: string; mimeType: string; text: string };
