// What `emit: manifest` writes. crate/src/emit/manifest is the other side.
import type { OperationSettings, ToolSource } from '../runtime/module/index.js';
import type { Binding, Page } from '../runtime/operation/index.js';
import type { Cut, JsonSchema } from '../runtime/shape/index.js';

export interface Manifest {
  format: string;
  version: number;
  tools: ToolData[];
  /** Each one's text, by name. */
  fragments: Record<string, string>;
  /** By the key that a reference has. */
  shapes: Record<string, ShapeData>;
}

export interface ToolData extends Omit<ToolSource, 'shown' | 'input'> {
  shown?: Cut;
  input?: JsonSchema;
  operation: OperationData;
}

export interface OperationData extends OperationSettings {
  pages?: Page[];
  bindings?: (Omit<Binding, 'shape'> & { shape: ShapeData })[];
  text: string;
  /** All that it reaches, in the order in which they follow it. */
  fragments?: string[];
  variables: ShapeData;
  result: ShapeData;
}

/** A `Shape`, with data in the place of each function. */
export interface ShapeData {
  kind: string;
  /** Of a `reference`. One with no name is shown in place. */
  key?: string;
  name?: string;
  item?: ShapeData;
  inner?: ShapeData;
  fields?: Record<string, { shape: ShapeData }>;
  fragments?: ShapeData[];
  branches?: ShapeData[];
  pattern?: string;
  given?: JsonSchema;
  hasPatterns?: boolean;
  /** The Zod expression that a scalar's JSON Schema was made from. */
  expression?: string;
}
