// Reads a query as the things that it asks for, each with the words that may stand for it.
import { FILLERS, SYNONYMS, UNDOING } from './english.js';
import { compoundsOf, wordsOf } from './words.js';

export interface Concept {
  /** The stem of the query's own word, unless that is a filler or a phrase. */
  stem?: string | undefined;
  /** The stems that stand for it, each with how surely, up to 1. */
  stems: Map<string, number>;
}

/** What a query is read against. */
export interface Vocabulary {
  has(stem: string): boolean;
  /** The stems of the words that start so. */
  completing(word: string): string[];
  /** The stems of the words that are a typing error away. */
  resembling(word: string): string[];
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
const MAX_PHRASE_WORDS = 3;

export type ReadQuery = (words: readonly string[], vocabulary: Vocabulary) => Concept[];

export function createQueryReader(stemOf: (word: string) => string): ReadQuery {
  const phrasesIn = (list: string): string[] => list.split(',').map((text) => wordsOf(text).map(stemOf).join(' '));
  const undoing = new Set(phrasesIn(UNDOING));
  const synonyms = new Map<string, string[]>();
  for (const line of SYNONYMS) {
    const [ofApis = [], ofPeople = []] = line.split('|').map(phrasesIn);
    for (const phrase of [...ofApis, ...ofPeople]) synonyms.set(phrase, [...(synonyms.get(phrase) ?? []), ...ofApis]);
  }

  return (words, vocabulary) => {
    const stems = words.map(stemOf);
    const phrases = phrasesOf(stems);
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
    for (const compound of compoundsOf(words).map(stemOf)) add(compound, [compound], COMPOUND);
    for (const word of new Set(words)) {
      const stem = stemOf(word);
      const isFiller = FILLERS.has(word) && !hasOnlyFillers;
      add(stem, synonyms.get(stem) ?? [], isFiller ? HINT : SYNONYM);
      if (isFiller) continue;
      const opposite = stemOf(`un${word}`);
      const isUndone = isUndoing && vocabulary.has(opposite);
      add(stem, [stem], isUndone ? GUESS : 1).stem = stem;
      if (isUndone) add(stem, [opposite], 1);
      if (word.length < MIN_GUESSED_LENGTH) continue;
      if (vocabulary.has(stem) || synonyms.has(stem)) add(stem, vocabulary.completing(word), COMPLETION);
      else add(stem, [...vocabulary.completing(word), ...vocabulary.resembling(word)], GUESS);
    }
    return [...concepts.values()].filter(({ stems }) => stems.size > 0);
  };
}

function phrasesOf(stems: readonly string[]): string[] {
  const phrases: string[] = [];
  for (let length = 2; length <= MAX_PHRASE_WORDS; length++) {
    for (let end = length; end <= stems.length; end++) phrases.push(stems.slice(end - length, end).join(' '));
  }
  return phrases;
}
