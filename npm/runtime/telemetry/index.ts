export type { Audit, AuditArguments, AuditNotes, AuditRecord } from './audit.js';
export { chosenArguments, subjectOf } from './audit.js';
export { observeCall, observeOperation, observeTool, observeUnknownTool, parentTrace } from './observe.js';
