export type { AuditOptions, AuditRecord } from './audit.js';
export { observeOperation, observeTool, observeUnknownTool } from './observe.js';
