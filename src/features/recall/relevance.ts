import { plainWidth } from '../../base/unicode';
import { WordReader } from '../../base/words/reader';

/** The words of a text, as they are compared. */
export interface Terms {
  /** What each key counts for. */
  weights: Map<string, number>;
  /** The keys of what is written like a name: with a capital in mid-sentence, or in katakana. */
  names: Set<string>;
  /** Each key's word, in lower case. */
  spellings: Map<string, string>;
  /** The keys of its first words, where a note most often names its subject. */
  first: Set<string>;
  wordCount: number;
}

const nameWeight = 1.3;
const opening = { words: 3, weight: 2 };
const numberWeight = 0.7;
/** Of the best passage's score, what another must reach. */
const leastShare = 0.4;
/** A passage that shares this much of its words with a better one says nothing more. */
const mostAlike = 0.5;
const maxCompared = 300;

const writtenLikeName =
  /(?<=[^\s.!?:#*>|-]) ?(?<!\p{Ll}|\p{Lu})\p{Lu}[\p{Ll}\p{Lu}]+|[ァ-ヶ][ァ-ヶー]{2,}/gu;

export function termsOf(text: string, reader = new WordReader()): Terms {
  const words = reader.read(text);
  const numbers = plainWidth(text).match(/\d{3,}/g) ?? [];
  const weights = new Map([
    ...words.flatMap(({ keys, weight }) => keys.map((key) => [key, weight] as const)),
    ...numbers.map((number) => [number, numberWeight] as const),
  ]);
  const names = new Set(reader.keysOf(text.match(writtenLikeName)?.join(' ') ?? ''));
  const first = new Set(words.slice(0, opening.words).flatMap(({ keys }) => keys));
  const spellings = new Map(
    words.flatMap(({ keys, text }) => keys.map((key) => [key, text.toLowerCase()])),
  );
  return {
    weights,
    names,
    spellings,
    first,
    wordCount: new Set(words.map((word) => word.text)).size,
  };
}

/**
 * The passages that bear on a request, best first. They share words with it that are rare among all
 * passages. Of thirty lines about one supplier, the one that is unlike the routine comes first.
 */
export function mostRelevant<Passage extends { terms: Terms }>(
  request: Terms,
  passages: readonly Passage[],
): Passage[] {
  const rarityOf = rarityAmong(passages);
  const worths = [...request.weights].map(([key, weight]) => {
    const isName = request.names.has(key) || passages.some(({ terms }) => terms.names.has(key));
    return { key, worth: weight * Math.sqrt(rarityOf(key)) * (isName ? nameWeight : 1) };
  });
  // The longer a request, the more of its words meet some passage by chance.
  const leastEvidence = 0.9 + 0.1 * Math.log(request.wordCount || 1);

  const scored = passages
    .flatMap((passage) => {
      const { weights, first } = passage.terms;
      const shared = worths.filter(
        ({ key }) => weights.has(key) && !onlyLooksAlike(key, request, passage.terms),
      );
      if (shared.length === 0) return [];
      const evidence = sum(
        shared.map(({ key, worth }) => worth * (first.has(key) ? opening.weight : 1)),
      );
      const added = [...weights.keys()].filter((key) => !request.weights.has(key));
      const novelty = 0.25 + sum(added.map(rarityOf)) / (added.length + 1);
      if (evidence * novelty < leastEvidence) return [];
      return { passage, score: Math.sqrt(evidence) * novelty };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, maxCompared);

  const leastScore = leastShare * (scored[0]?.score ?? 0);
  const chosen: Passage[] = [];
  for (const { passage, score } of scored) {
    if (score >= leastScore && chosen.every(({ terms }) => !areAlike(terms, passage.terms)))
      chosen.push(passage);
  }
  return chosen;
}

/** A name has no other forms: "Copper" has the stem of "cope", and nothing to do with it. */
function onlyLooksAlike(key: string, one: Terms, other: Terms): boolean {
  const isNameInOne = one.names.has(key) !== other.names.has(key);
  return isNameInOne && one.spellings.get(key) !== other.spellings.get(key);
}

/** From near 0 for a key that all passages have, to 1 for a key of one alone. */
function rarityAmong(passages: readonly { terms: Terms }[]): (key: string) => number {
  const counts = new Map<string, number>();
  for (const { terms } of passages) {
    for (const key of terms.weights.keys()) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const total = passages.length;
  return (key) => Math.log(1 + total / (counts.get(key) ?? 1)) / Math.log(1 + total);
}

function areAlike(one: Terms, other: Terms): boolean {
  const shared = [...one.weights.keys()].filter((key) => other.weights.has(key)).length;
  return shared > mostAlike * (one.weights.size + other.weights.size - shared);
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
