// What the doors that offer a list of tools share: the server, and the agent frameworks.
export { checkConfirmNames, confirmRules, declined } from './confirm-rules.js';
export {
  DESCRIBE_FIELDS,
  describeFields,
  describePaths,
  hasOpenPaths,
  outlinesAt,
  pathInput,
} from './describe-fields.js';
export { DESCRIBE_INPUT_TYPE, describeInputType } from './describe-input-type.js';
export { loadGraphQL } from './load-graphql.js';
export { unknownName } from './names.js';
export { type ConfirmFunction, type ConfirmPolicy, checkToolNames, confirmPolicy, toolsOption } from './options.js';
