// The walk that prints a TypeScript type, which tells a model as much as JSON Schema in a fraction of the tokens.
import { resolved } from './objects.js';
import type { Fields, JsonSchema, NamedShape, Shape } from './types.js';

export interface Signature {
  type: string;
  /** `type Name = ...` for each name in it, the nearest first. Those that pass the budget are `unknown`. */
  declarations: string[];
}

const TYPE_OF_JSON: Record<string, string> = {
  string: 'string',
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
  array: 'unknown[]',
  object: 'object',
};

/** `maxLength` bounds the declarations that are spelled out. */
export function signatureOf(root: Shape, maxLength = Number.POSITIVE_INFINITY): Signature {
  const references = new Set<NamedShape>();

  function typeOf(shape: Shape): string {
    switch (shape.kind) {
      case 'string':
      case 'id':
      case 'otherTypename':
        return 'string';
      case 'boolean':
        return 'boolean';
      case 'int':
      case 'float':
        return 'number';
      case 'enum':
        return literals(shape.values);
      case 'typename':
        return literals(shape.names);
      case 'scalar':
        return scalarType(shape.json);
      case 'list': {
        const item = typeOf(shape.item);
        return /^[\w[\]]+$/.test(item) ? `${item}[]` : `Array<${item}>`;
      }
      case 'nullable':
        return `${typeOf(shape.inner)} | null`;
      case 'knownMembers':
        return typeOf(shape.inner);
      case 'input':
        return `${shape.oneOf ? '/* exactly one key */ ' : ''}${fieldsType(shape.fields)}`;
      case 'object': {
        const { fields, fragments = [], branches = [] } = shape;
        const own = Object.keys(fields).length > 0 ? [fieldsType(fields)] : [];
        const union = branches.length > 0 ? [`(${branches.map(typeOf).join(' | ')})`] : [];
        return [...fragments.map(typeOf), ...own, ...union].join(' & ') || '{}';
      }
      case 'named':
        references.add(shape);
        return identifierOf(shape);
    }
  }

  function fieldsType(fields: Fields): string {
    const members = Object.entries(fields).map(
      ([key, { shape, optional }]) => `${key}${optional ? '?' : ''}: ${typeOf(shape)}`,
    );
    return members.length > 0 ? `{ ${members.join('; ')} }` : '{}';
  }

  const type = typeOf(resolved(root));
  const declarations: string[] = [];
  let room = maxLength;
  // A set's iterator also meets what is added on the way.
  for (const named of references) {
    const declaration = `type ${identifierOf(named)} = ${room > 0 ? typeOf(named.resolve()) : 'unknown'}`;
    room -= declaration.length;
    declarations.push(declaration);
  }
  return { type, declarations };
}

function identifierOf({ name }: NamedShape): string {
  return name.replace(/\W/g, '_').replace(/^(?=\d)/, '_');
}

function literals(names: readonly string[]): string {
  return names.map((name) => `'${name}'`).join(' | ') || 'never';
}

function scalarType({ type }: JsonSchema): string {
  return (typeof type === 'string' && TYPE_OF_JSON[type]) || 'unknown';
}
