export type { Audit, AuditRecord } from './audit.js';
export { observeCall, observeOperation, observeTool, observeUnknownTool, parentTrace } from './observe.js';
