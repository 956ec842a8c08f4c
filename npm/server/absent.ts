// Clients in Go, Java and C# write null for what they leave out. In MCP it has a meaning only in a tool's arguments.
import { isObject } from '../support/index.js';

/** As deep as MCP's own fields go: `params._meta.capabilities.elicitation.form`. */
const DEPTH = 5;

/** Changes a message, or a batch of them, in place. */
export function dropNulls(body: unknown): void {
  for (const message of Array.isArray(body) ? body : [body]) {
    if (!isObject(message)) continue;
    const { id, method, params } = message;
    dropWithin(message, DEPTH, method === 'tools/call' && isObject(params) ? params.arguments : undefined);
    // Without its id, a faulty request would pass for a notification, and get no answer.
    if (id === null) message.id = null;
  }
}

function dropWithin(object: Record<string, unknown>, depth: number, kept: unknown): void {
  for (const key in object) {
    const value = object[key];
    if (value === null) delete object[key];
    else if (depth > 1 && value !== kept && isObject(value)) dropWithin(value, depth - 1, kept);
  }
}
