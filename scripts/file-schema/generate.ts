// Prints the type of `mcp.yml` as JSON Schema, with its comments as descriptions. What is code is left out.
import { join } from 'node:path';
import {
  API,
  type Checker,
  isLiteralType,
  isUnionType,
  ModuleKind,
  SignatureKind,
  SymbolFlags,
  type Type,
  TypeFlags,
  type TypeReference,
  type Symbol as TypeSymbol,
} from 'typescript/sync';
import { root } from '../support/paths.js';

export const SCHEMA_FILE = join(root, 'mcp.schema.json');

type Schema = Record<string, unknown>;

interface Key {
  symbol: TypeSymbol;
  type: Type;
  isRequired: boolean;
}

const PRIMITIVES: [TypeFlags, Schema][] = [
  [TypeFlags.Unknown | TypeFlags.Any, {}],
  [TypeFlags.String | TypeFlags.TemplateLiteral, { type: 'string' }],
  [TypeFlags.Number, { type: 'number' }],
  [TypeFlags.Null, { type: 'null' }],
];

const VARIABLE = { type: 'string', pattern: '\\$\\{[A-Za-z_]\\w*(:-[^}]*)?\\}' };

export function generateFileSchema(): Schema {
  const api = new API({ cwd: root });
  try {
    const path = join(root, 'scripts/file-schema/file.ts');
    const program = api.createProgram([path], { module: ModuleKind.NodeNext, strict: true, types: ['node'] });
    const { checker } = program.getProject();
    const source = program.getSourceFile(path);
    const module = source && checker.getSymbolAtLocation(source);
    const file = module && checker.getMemberInModuleExports(module, 'File');
    if (!file) throw new Error(`${path} exports no File.`);
    return {
      $schema: 'http://json-schema.org/draft-07/schema#',
      title: 'mcp.yml',
      ...print(checker, checker.getDeclaredTypeOfSymbol(file)),
    };
  } finally {
    api.close();
  }
}

function print(checker: Checker, file: Type): Schema {
  const definitions: Record<string, Schema> = { variable: VARIABLE };
  /** An object is printed once, under the first path that leads to it, since it may hold itself. */
  const names = new Map<Type, string>();
  const isFunction = (type: Type): boolean => checker.getSignaturesOfType(type, SignatureKind.Call).length > 0;

  /** Gives nothing for a type that YAML cannot hold. `path` has the keys that lead to it. */
  function schemaOf(type: Type, path: string[]): Schema | undefined {
    const members = isUnionType(type) ? type.getTypes() : [type];
    const values = members.filter(isLiteralType).map(({ value }) => value);
    const isBoolean = values.includes(true) && values.includes(false);
    const listed = values.filter((value) => !isBoolean || typeof value !== 'boolean');
    const forms: Schema[] = [
      ...(isBoolean ? [{ type: 'boolean' }] : []),
      ...(listed.length > 0 ? [{ enum: listed }] : []),
      ...members
        .map((member) => (isLiteralType(member) ? undefined : formOf(member, path)))
        .filter((form) => form !== undefined),
    ];
    // A variable gives text, a number or a Boolean. It never gives a list or an object, and none is read in `config`.
    const isScalar = values.length > 0 || forms.some((form) => form.type === 'number');
    const takesVariable = isScalar && path[0] === 'server' && !path.includes('config');
    const all = takesVariable ? [...forms, { $ref: '#/definitions/variable' }] : forms;
    return all.length > 1 ? { anyOf: all } : all[0];
  }

  function formOf(type: Type, path: string[]): Schema | undefined {
    const primitive = PRIMITIVES.find(([flags]) => type.flags & flags);
    if (primitive) return primitive[1];
    if (type.flags & (TypeFlags.Undefined | TypeFlags.Never) || isFunction(type)) return undefined;
    if (checker.isArrayType(type)) {
      const items = schemaOf(checker.getTypeArguments(type as TypeReference)[0] as Type, path);
      return items && { type: 'array', items };
    }
    if (!(type.flags & (TypeFlags.Object | TypeFlags.Intersection)) || checker.isTupleType(type)) {
      throw new Error(`${path.join('.')} has the type ${checker.typeToString(type)}, which cannot be printed.`);
    }

    const keys = checker.getPropertiesOfType(type).map((symbol) => ({
      symbol,
      type: checker.getTypeOfSymbol(symbol),
      isRequired: !(symbol.flags & SymbolFlags.Optional),
    }));
    if (keys.some(({ type, isRequired }) => isRequired && isFunction(type))) return undefined;
    if (keys.length === 0 || type === file) return objectOf(type, keys, path);

    if (!names.has(type)) {
      let name = path.join('.');
      for (let count = 2; [...names.values()].includes(name); count++) name = `${path.join('.')}-${count}`;
      names.set(type, name);
      definitions[name] = objectOf(type, keys, path);
    }
    return { $ref: `#/definitions/${names.get(type)}` };
  }

  function objectOf(type: Type, keys: Key[], path: string[]): Schema {
    const properties = keys.flatMap(({ symbol, type }) => {
      const schema = schemaOf(type, [...path, symbol.name]);
      const description = symbol.getDocumentationComment(checker).replace(/\s+/g, ' ').trim();
      return schema ? [[symbol.name, { ...(description && { description }), ...schema }]] : [];
    });
    const required = keys.filter(({ isRequired }) => isRequired).map(({ symbol }) => symbol.name);
    const [index] = checker.getIndexInfosOfType(type);
    return {
      type: 'object',
      ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
      additionalProperties: (index && schemaOf(index.valueType, path)) ?? false,
    };
  }

  return { ...schemaOf(file, []), definitions };
}
