export { mentionedIn } from './mentions.js';
export type { Entry } from './postings.js';
export { byRank, createTextIndex, type Ranked } from './text-index.js';
export { MAX_QUERY_LENGTH, wordsOf } from './words.js';
