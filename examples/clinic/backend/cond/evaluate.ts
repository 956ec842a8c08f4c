import { CondError, type Expression, type Operator } from './parse.js';

/** The values of `${name}`. They join only after parsing, so no value can change what a condition means. */
export type Bindings = ReadonlyMap<string, unknown>;

/** The values of `${jwt:name}`. */
export type Claims = Record<string, unknown>;

export function matches(condition: Expression, row: object, bindings: Bindings, claims: Claims = {}): boolean {
  function evaluate(expression: Expression): unknown {
    switch (expression.kind) {
      case 'text':
        return expression.value;
      case 'field':
        return expression.path.reduce(readField, row);
      case 'variable':
        if (!bindings.has(expression.name)) throw new CondError(`pass $${expression.name} to @strExpr to use it`);
        return bindings.get(expression.name);
      case 'claim':
        return expression.path.reduce(readClaim, claims);
      case 'upper': {
        const value = evaluate(expression.operand);
        return value === null ? null : asText(value).toUpperCase();
      }
      case 'binary':
        return apply(expression.operator, evaluate(expression.left), evaluate(expression.right));
    }
  }
  return isTrue(evaluate(condition));
}

function apply(operator: Operator, left: unknown, right: unknown): unknown {
  // Both sides are checked, so that whether a condition is refused does not depend on the row.
  if (operator === '||') return [left, right].map(isTrue).some(Boolean);
  if (operator === '&&') return [left, right].map(isTrue).every(Boolean);
  // As in SQL, null spreads, and never matches.
  if (left === null || right === null) return null;
  switch (operator) {
    case '+':
      return asText(left) + asText(right);
    case '$like':
      return isLike(asText(left), asText(right));
    case '$in':
      if (!Array.isArray(right)) throw new CondError('$in takes a list on its right');
      return right.includes(left);
    case '==':
      return compare(left, right) === 0;
    case '<':
      return compare(left, right) < 0;
    case '>':
      return compare(left, right) > 0;
  }
}

function readField(owner: unknown, name: string): unknown {
  if (owner === null) return null;
  if (typeof owner !== 'object' || !Object.hasOwn(owner, name)) throw new CondError(`there is no field "${name}"`);
  return Reflect.get(owner, name);
}

/** A claim that the token lacks is null, which matches nothing. */
function readClaim(owner: unknown, name: string): unknown {
  return typeof owner === 'object' && owner !== null && Object.hasOwn(owner, name) ? Reflect.get(owner, name) : null;
}

function compare(left: unknown, right: unknown): number {
  if (left instanceof Date && right instanceof Date) return left.getTime() - right.getTime();
  if (typeof left === 'string' && typeof right === 'string') return Number(left > right) - Number(left < right);
  throw new CondError('only two texts or two dates can be compared');
}

/** SQL's LIKE: `%` is any run of characters and `_` is one. A regular expression could backtrack for minutes. */
function isLike(text: string, pattern: string): boolean {
  const characters = [...text];
  // Entry n says whether the pattern so far matches the first n characters.
  let matched = [true, ...characters.map(() => false)];
  for (const sign of pattern) {
    const first = matched.indexOf(true);
    if (first < 0) return false;
    matched =
      sign === '%'
        ? matched.map((_, n) => n >= first)
        : [false, ...characters.map((character, n) => matched[n] === true && (sign === '_' || sign === character))];
  }
  return matched.at(-1) === true;
}

function asText(value: unknown): string {
  if (typeof value !== 'string') throw new CondError('+, $like and .$upper take text');
  return value;
}

function isTrue(value: unknown): boolean {
  if (value !== null && typeof value !== 'boolean') throw new CondError('expected a comparison, but found a value');
  return value === true;
}
