// Parses the part of DataSpace's condition language that the example uses. Anything else is refused.

export type Expression =
  | { kind: 'text'; value: string }
  | { kind: 'field'; path: string[] }
  | { kind: 'variable'; name: string }
  | { kind: 'claim'; path: string[] }
  | { kind: 'upper'; operand: Expression }
  | { kind: 'binary'; operator: Operator; left: Expression; right: Expression };

/** From the loosest to the tightest. */
const PRECEDENCE = [['||'], ['&&'], ['==', '<', '>', '$like', '$in'], ['+']] as const;

export type Operator = (typeof PRECEDENCE)[number][number];

export class CondError extends Error {}

// The last two alternatives take any other word or sign whole, so that a refusal can name it.
const TOKEN = /'(?:[^']|'')*'|\$\{[^}]*\}|it(?:\.\w+)+|\.?\$\w+|\|\||&&|[=!<>]=|\w+|\S/gu;

export function parse(cond: string): Expression {
  const tokens: string[] = cond.match(TOKEN) ?? [];

  function take<Token extends string>(...wanted: readonly Token[]): Token | undefined {
    const found = wanted.find((token) => token === tokens[0]);
    if (found) tokens.shift();
    return found;
  }

  function binary(level = 0): Expression {
    const operators = PRECEDENCE[level];
    if (!operators) return operand();
    let left = binary(level + 1);
    for (let operator = take(...operators); operator; operator = take(...operators)) {
      left = { kind: 'binary', operator, left, right: binary(level + 1) };
    }
    return left;
  }

  function operand(): Expression {
    const expression = take('(') ? group() : leaf(tokens.shift());
    return take('.$upper') ? { kind: 'upper', operand: expression } : expression;
  }

  function group(): Expression {
    const expression = binary();
    if (!take(')')) throw unexpected(tokens[0]);
    return expression;
  }

  const expression = binary();
  if (tokens.length > 0) throw unexpected(tokens[0]);
  return expression;
}

function leaf(token = ''): Expression {
  if (/^'.*'$/s.test(token)) return { kind: 'text', value: token.slice(1, -1).replaceAll("''", "'") };
  if (/^\$\{\w+\}$/.test(token)) return { kind: 'variable', name: token.slice(2, -1) };
  // `[]:` says that the claim is a list, which its value shows anyway.
  const claim = /^\$\{(?:\[\]:)?jwt:(\w+(?:\.\w+)*)\}$/.exec(token)?.[1];
  if (claim) return { kind: 'claim', path: claim.split('.') };
  if (token.startsWith('it.')) return { kind: 'field', path: token.split('.').slice(1) };
  throw unexpected(token);
}

function unexpected(token: string | undefined): CondError {
  return new CondError(
    `unexpected ${token ? `"${token}"` : 'end'}. This stand-in for DataSpace reads only it.field, 'text', ` +
      `\${variable}, \${jwt:claim}, .$upper, parentheses and ${PRECEDENCE.flat().join(' ')}`,
  );
}
