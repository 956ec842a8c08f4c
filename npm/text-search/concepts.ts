// Reads a query as the things that it asks for, each with the words that may stand for it.
import type SearchableMap from 'minisearch/SearchableMap';
import { FILLERS, SYNONYMS, UNDOING } from './english.js';
import { runsOf, wordsOf } from './words.js';

export interface Concept {
  /** The stem of the query's own word, unless that is a filler or a phrase. */
  stem?: string | undefined;
  /** The stems that stand for it, each with how surely, up to 1. */
  stems: Map<string, number>;
}

const SYNONYM = 0.6;
/** Of a filler's synonym: "my" hints at `viewer`. */
const HINT = 0.35;
const COMPOUND = 0.5;
/** Of a word that may not be meant as it is typed. */
const GUESS = 0.7;
/** Of a longer word that starts with a real one. */
const COMPLETION = 0.3;
const MIN_GUESSED_LENGTH = 4;
const TYPING_ERRORS_PER_LETTER = 0.2;
const MAX_TYPING_ERRORS = 3;

/** `spellings` has the stem of each indexed word, and `isKnown` says whether a visible entry has a stem. */
type ReadQuery = (words: string[], spellings: SearchableMap<string>, isKnown: (stem: string) => boolean) => Concept[];

export function createQueryReader(stemOf: (word: string) => string): ReadQuery {
  const phrasesIn = (list: string): string[] => list.split(',').map((text) => wordsOf(text).map(stemOf).join(' '));
  const undoing = new Set(phrasesIn(UNDOING));
  const synonyms = new Map<string, string[]>();
  for (const line of SYNONYMS) {
    const [ofApis = [], ofPeople = []] = line.split('|').map(phrasesIn);
    for (const phrase of [...ofApis, ...ofPeople]) synonyms.set(phrase, [...(synonyms.get(phrase) ?? []), ...ofApis]);
  }

  return (words, spellings, isKnown) => {
    const stems = words.map(stemOf);
    const phrases = [2, 3].flatMap((length) => runsOf(stems, length, ' '));
    const isUndoing = [...stems, ...phrases].some((phrase) => undoing.has(phrase));
    const hasOnlyFillers = words.every((word) => FILLERS.has(word));
    const concepts = new Map<string, Concept>();

    function add(key: string, found: readonly string[], certainty: number): Concept {
      const concept = concepts.get(key) ?? { stems: new Map<string, number>() };
      for (const stem of found) concept.stems.set(stem, Math.max(certainty, concept.stems.get(stem) ?? 0));
      concepts.set(key, concept);
      return concept;
    }

    for (const phrase of phrases) add(phrase, synonyms.get(phrase) ?? [], SYNONYM);
    for (const compound of runsOf(words, 2).map(stemOf)) add(compound, [compound], COMPOUND);
    for (const word of new Set(words)) {
      const stem = stemOf(word);
      const isFiller = FILLERS.has(word) && !hasOnlyFillers;
      add(stem, synonyms.get(stem) ?? [], isFiller ? HINT : SYNONYM);
      if (isFiller) continue;
      const opposite = stemOf(`un${word}`);
      const isUndone = isUndoing && isKnown(opposite);
      add(stem, [stem], isUndone ? GUESS : 1).stem = stem;
      if (isUndone) add(stem, [opposite], 1);
      if (word.length < MIN_GUESSED_LENGTH) continue;
      const isReal = isKnown(stem) || synonyms.has(stem);
      add(stem, [...spellings.atPrefix(word).values()], isReal ? COMPLETION : GUESS);
      if (isReal) continue;
      const errors = Math.min(MAX_TYPING_ERRORS, Math.round(word.length * TYPING_ERRORS_PER_LETTER));
      for (const [alike] of spellings.fuzzyGet(word, errors).values()) add(stem, [alike], GUESS);
    }
    return [...concepts.values()].filter(({ stems }) => stems.size > 0);
  };
}
