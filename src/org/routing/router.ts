import { ClaimIndex, partsOf, weightOf, type Routable } from './claims';

export interface Match {
  name: string;
  /** From 0 to 1. Only the order means much. */
  score: number;
  /** The desk's own words that the request met. */
  words: string[];
}

const nameWorth = 1.5;
const exampleWorth = 0.25;
const completionWorth = 0.6;

/** Estimates from words alone which desk a request belongs to. Build it once, and ask on each key. */
export class Router {
  private readonly index = new ClaimIndex();

  constructor(private readonly desks: readonly Routable[]) {
    for (const { name, description, project = '' } of desks) {
      const { purpose, examples } = partsOf(description);
      this.index.add(
        { text: `${project} ${name}`, worth: nameWorth },
        { text: purpose, worth: 1 },
        { text: examples, worth: exampleWorth },
      );
    }
  }

  /** The desks that share a word with the request, best first. */
  rank(request: string): Match[] {
    const { byKey, byDesk } = this.index;
    const found = new Map<number, { sum: number; words: Set<string> }>();
    let most = 0;
    for (const [key, weight] of this.keysOf(request)) {
      const claims = byKey.get(key) ?? [];
      const worth = weight * this.index.rarity(claims.length || byDesk.length);
      most += worth * nameWorth;
      for (const { desk, weight: claimed, word } of claims) {
        const { sum, words } = found.get(desk) ?? { sum: 0, words: new Set<string>() };
        found.set(desk, { sum: sum + worth * claimed, words: words.add(word.text) });
      }
    }
    return [...found]
      .map(([desk, { sum, words }]) => ({
        name: this.desks[desk]?.name ?? '',
        // Of two desks with the same matches, the one that claims less is the likelier.
        score: Number((sum / most / (byDesk[desk]?.length ?? 1) ** 0.05).toPrecision(3)),
        words: [...words],
      }))
      .sort((a, b) => b.score - a.score || (a.name < b.name ? -1 : 1));
  }

  /** The request may be half typed: a last word that no desk has stands for those that it begins. */
  private keysOf(request: string): Map<string, number> {
    const { reader, byKey } = this.index;
    const keys = new Map(
      reader
        .read(request)
        .flatMap((word) => word.keys.map((key) => [key, weightOf(word)] as const)),
    );
    const last = [...keys.keys()].at(-1) ?? '';
    if (last.length >= 3 && !byKey.has(last) && /\p{L}$/u.test(request)) {
      for (const key of byKey.keys()) if (key.startsWith(last)) keys.set(key, completionWorth);
    }
    return keys;
  }
}
