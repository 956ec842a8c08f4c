import type { JsonText, NamedShapes } from '../../engine/root-fields.js';
import { withPatterns } from '../../patterns/index.js';
import type { NamedShape, Shape } from '../../runtime/shape/index.js';
import { once } from '../../support/index.js';

export type ParseShape = (text: JsonText) => Shape;

/** Parses the engine's shapes. Those that name one another are linked, and each is parsed when it is first needed. */
export function createShapeParser(texts: NamedShapes): ParseShape {
  const named = new Map<string, NamedShape>(
    Object.entries(texts).map(([name, text]) => [name, { kind: 'named', name, resolve: once(() => parse(text)) }]),
  );

  function parse(text: JsonText): Shape {
    return JSON.parse(text, (_key, value) => {
      if (value?.kind === 'scalar' && value.hasPatterns) return { ...value, convert: withPatterns };
      return (value?.kind === 'named' && named.get(value.name)) || value;
    });
  }
  return parse;
}
