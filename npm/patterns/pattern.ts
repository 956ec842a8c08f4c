// Matches in linear time. A RegExp can take exponential time on a model's text, so here it only reads the syntax.
import { RE2JS } from 're2js';
import type { Pattern } from '../runtime/shape/index.js';

const TOKEN = /\\.|\[\^?(?:\\.|[^\]\\])*\]|\(\?(?:<[=!]|.)|\{0\d|\{\d+,0\d/gs;
const NOT_LINEAR = /^(?:\(\?<?[=!]|\\[1-9k])/;
/** Flags, octal codes, padded counts, and escapes that JavaScript reads as a plain letter. */
const AMBIGUOUS = /^(?:\(\?[^:<]|\{|\\[^\WbBcdDfnpPrsStuvwWx0_])/;

/** Only a team's config adds to it. */
const programs = new Map<string, RE2JS>();

/** It is compiled on first use. */
export function pattern(source: string): Pattern {
  return { source, test: (text) => compile(source).test(text) };
}

/** Throws the reason that a pattern cannot be used. */
export function compile(source: string): RE2JS {
  let program = programs.get(source);
  if (program) return program;
  try {
    const expression = parse(source);
    refuseUnsupported(source);
    program = RE2JS.compile(RE2JS.translateRegExp(expression));
  } catch (cause) {
    throw new Error(`the pattern \`${source}\` cannot be used: ${reasonOf(cause as Error)}`, { cause });
  }
  programs.set(source, program);
  return program;
}

/** JSON Schema asks for the `u` flag, but many schemas have spellings such as `[\w-.]`, which it refuses. */
function parse(source: string): RegExp {
  try {
    return new RegExp(source, 'u');
  } catch {
    return new RegExp(source);
  }
}

function refuseUnsupported(source: string): void {
  for (const token of source.match(TOKEN) ?? []) {
    const parts = token.startsWith('[') ? (token.match(/\\.|(?<!^)\[:\^?\w+:\]/gs) ?? []) : [token];
    for (const part of parts) {
      if (NOT_LINEAR.test(part))
        throw new Error(`\`${part}\` starts a lookaround or a backreference, which cannot be checked in linear time`);
      if (AMBIGUOUS.test(part) || part.startsWith('['))
        throw new Error(`\`${part}\` is not supported, since its meaning differs between languages`);
    }
  }
}

function reasonOf({ message }: Error): string {
  return message.includes('repeat count')
    ? 'a count is at most 1,000, and so is the product of nested counts. Bound the length with `maxLength`'
    : message;
}
