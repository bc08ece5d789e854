import { withoutNegated } from './negation';
import { WordReader, type Word } from '../../../base/words/reader';

/** What routing needs to know of a desk. */
export interface Routable {
  name: string;
  description: string;
  project?: string;
}

/** The keys that one desk lays claim to. Columns, since a large team has too many for an object each. */
export interface Claims {
  keys: number[];
  /** The word that each key came from. */
  words: Word[];
  weights: number[];
}

const maxCharacters = 4000;
const examplesStart = /<example|\bExamples?:/i;

/** Which desk lays claim to which words. */
export class ClaimIndex {
  readonly reader = new WordReader();
  /** Keys are numbered as they are met. */
  readonly numbers = new Map<string, number>();
  /** For each key, how many desks have it. */
  readonly holders: number[] = [];
  readonly byDesk: Claims[] = [];
  private readonly lastHolder: Claims[] = [];
  /** For each word that a katakana key may hold, those keys. */
  private readonly compounds = new Map<string, string[]>();

  /** Adds the next desk. A word counts once, by the first of the texts that it stands in. */
  add(...texts: { text: string; worth: number }[]): void {
    const own: Claims = { keys: [], words: [], weights: [] };
    this.byDesk.push(own);
    for (const { text, worth } of texts) {
      this.reader.read(text).forEach((word) => {
        word.keys.forEach((name) => {
          const key = this.numbers.get(name) ?? this.register(name);
          if (this.lastHolder[key] === own) return;
          this.lastHolder[key] = own;
          this.claim(own, key, word, worth * word.weight);
        });
      });
    }
  }

  /** The keys that hold this katakana word, or that it holds: シール and ネイルシール. */
  relativesOf(name: string): string[] {
    const inner = innerWords(name).filter((word) => this.numbers.has(word));
    return [...inner, ...(this.compounds.get(name) ?? [])];
  }

  /** Once all desks are added, has each compound also claim the team's words that it holds. */
  claimInnerWords(): void {
    if (this.compounds.size === 0) return;
    for (const own of this.byDesk) {
      for (const [at, word] of [...own.words.entries()]) {
        for (const inner of word.keys.flatMap(innerWords)) {
          const key = this.numbers.get(inner);
          if (key === undefined || own.keys.includes(key)) continue;
          this.claim(own, key, word, own.weights[at] ?? 0);
        }
      }
    }
  }

  /** A word tells more, the fewer desks have it. The floor keeps a small team's words from vanishing. */
  rarity(holders: number): number {
    return Math.log(1 + Math.max(this.byDesk.length, 20) / holders);
  }

  private register(name: string): number {
    const key = this.numbers.size;
    this.numbers.set(name, key);
    for (const inner of innerWords(name)) {
      this.compounds.set(inner, [...(this.compounds.get(inner) ?? []), name]);
    }
    return key;
  }

  private claim(own: Claims, key: number, word: Word, weight: number): void {
    this.holders[key] = (this.holders[key] ?? 0) + 1;
    own.keys.push(key);
    own.words.push(word);
    own.weights.push(weight);
  }
}

/** A description's two parts: what the desk is for, and the sample requests that may follow. */
export function partsOf(description: string): { purpose: string; examples: string } {
  const text = description.slice(0, maxCharacters);
  const end = examplesStart.exec(text)?.index || text.length;
  return { purpose: withoutNegated(text.slice(0, end)), examples: text.slice(end) };
}

/** The shorter words that a katakana word may hold. Those of two letters turn up by chance. */
function innerWords(key: string): string[] {
  if (key < 'ァ' || !/^[ァ-ヶー]{4,30}$/.test(key)) return [];
  const words: string[] = [];
  for (let start = 0; start + 3 <= key.length; start++) {
    for (let end = start + 3; end <= key.length; end++) words.push(key.slice(start, end));
  }
  return words.filter((word) => word !== key);
}
