export { byRank, createTextIndex, type Entry, namesOf, type Ranked, type TextIndex } from './text-index.js';
export { MAX_QUERY_LENGTH, wordsOf } from './words.js';
