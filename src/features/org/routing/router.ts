import { ClaimIndex, partsOf, type Routable } from './claims';
import { withoutNegated } from './negation';

export interface Match {
  name: string;
  /** From 0 to 1. Only the order means much. */
  score: number;
  /** The desk's own words that the request met. */
  words: string[];
}

const nameWorth = 1.5;
const exampleWorth = 0.25;
/** Of a word that is met only in part. */
const partWorth = 0.6;

/** Estimates from words alone which desk a request belongs to. Build it once, and ask on each key. */
export class Router {
  private readonly index = new ClaimIndex();

  constructor(private readonly desks: readonly Routable[]) {
    for (const { name, description, project = '' } of desks) {
      const { purpose, examples } = partsOf(description);
      this.index.add(
        { text: `${project} ${name}`, worth: nameWorth },
        { text: purpose, worth: 1 },
        { text: withoutNegated(examples), worth: exampleWorth },
      );
    }
  }

  /** The desks that share a word with the request, best first. */
  rank(request: string): Match[] {
    const { numbers, holders, byDesk } = this.index;
    const worths = new Map<number, number>();
    let most = 0;
    for (const [name, weight] of this.keysOf(request)) {
      const key = numbers.get(name) ?? -1;
      const worth = weight * this.index.rarity(holders[key] ?? byDesk.length);
      most += worth * nameWorth;
      worths.set(key, worth);
    }
    return byDesk
      .flatMap(({ keys, words, weights }, desk) => {
        const met = new Set<string>();
        let sum = 0;
        for (const [key, worth] of worths) {
          const at = keys.indexOf(key);
          if (at < 0) continue;
          sum += worth * (weights[at] ?? 0);
          met.add(words[at]?.text ?? '');
        }
        if (met.size === 0) return [];
        // Of two desks with the same matches, the one that claims less is the likelier.
        const score = Number((sum / most / keys.length ** 0.05).toPrecision(3));
        return { name: this.desks[desk]?.name ?? '', score, words: [...met] };
      })
      .sort((a, b) => b.score - a.score || (a.name < b.name ? -1 : 1));
  }

  /** The request may be half typed: a last word that no desk has stands for those that it begins. */
  private keysOf(request: string): Map<string, number> {
    const { reader, numbers } = this.index;
    const keys = new Map(
      reader.read(request).flatMap((word) => word.keys.map((key) => [key, word.weight] as const)),
    );
    const last = [...keys.keys()].at(-1) ?? '';
    if (last.length >= 3 && !numbers.has(last) && /\p{L}$/u.test(request)) {
      for (const key of numbers.keys()) if (key.startsWith(last)) keys.set(key, partWorth);
    }
    for (const key of [...keys.keys()].flatMap((name) => this.index.relativesOf(name))) {
      if (!keys.has(key)) keys.set(key, partWorth);
    }
    return keys;
  }
}
