export {
  type CallResult,
  type Done,
  type DoneWithData,
  done,
  type Failed,
  type FileContent,
  type Outcome,
  outcomeOf,
  outcomeOfError,
  partialErrors,
  type Question,
  shownData,
} from './result.js';
export { successResult, type ToolResult, toToolResult } from './tool-result.js';
export { type Column, type Layout, type Shown, VIEW_DATA_KEY, type ViewData } from './view-data.js';
