// Files in results. Only an `import()` reaches this, so a server that gives none does not load it.
export { type Attachment, Attachments, type FileLimits } from './attachments.js';
export { attachFiles } from './result-files.js';
