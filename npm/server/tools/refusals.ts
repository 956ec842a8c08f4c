// Why the server turns a call away, worded for the model that reads it.
import { deniedMutation, MUTATION_CAUTION, missingScopes } from '../../runtime/errors/index.js';
import { type Caller, type Operation, OperationError, type Problem } from '../../runtime/index.js';
import { callToolFor, type ServedTool } from './served-tool.js';

export function deniedTool({ name, group }: ServedTool): OperationError {
  return deniedMutation(name.slice(group.prefix.length));
}

export function outOfScope({ name, scopes }: ServedTool, caller: Caller): OperationError {
  return missingScopes(name, scopes, caller.scopes);
}

export function misrouted(tool: ServedTool): OperationError {
  const what = `${tool.name} ${tool.mutates ? 'changes data' : 'only reads'}, so it was not run.`;
  return new OperationError('denied', `${what} Call it with ${callToolFor(tool)}.`);
}

export function undeclaredMutation(name: string, { toolName }: Operation): OperationError {
  return new OperationError(
    'denied',
    `${name} may not send the mutation ${toolName}, so it was not sent. The server's owner must declare ` +
      `\`mutates: true\` in its defineTool.`,
  );
}

export function unconfirmedMutation(name: string, { toolName }: Operation): OperationError {
  return new OperationError(
    'denied',
    `The mutation ${toolName} needs the person's confirmation, so ${name} did not send it. The server's owner must ` +
      `add ${name} to \`confirm\`.`,
  );
}

export function invalidResult(name: string, mutates: boolean, [first]: Problem[]): OperationError {
  const fault = first ? `\n- ${first.path.map(String).join('.') || 'result'}: ${first.message}` : '';
  const caution = mutates ? `\n${MUTATION_CAUTION}` : '';
  return new OperationError('result', `The result of ${name} does not match what it declares:${fault}${caution}`);
}
