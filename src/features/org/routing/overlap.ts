import { ClaimIndex, partsOf, type Claims, type Routable } from './claims';

/** `desk` competes with `rival` for the same requests. */
export interface Overlap<Desk> {
  desk: Desk;
  rival: Desk;
  /** As `desk` spells them, the most telling first. */
  words: string[];
}

/** The cosine of two desks' words, from which they read as being for the same work. */
const threshold = 0.38;
const minSharedWords = 2;
/** What is left of the likeness for each desk that is named for a product that the other lacks. */
const specialtyDiscount = 0.65;
/** How many of a word's desks are looked at. It keeps the search linear in the size of the team. */
const maxRivals = 32;

/** The first desks that have a key, and what it weighs for each. */
interface Rivals {
  desks: number[];
  weights: number[];
}

/** Compares the descriptions of a team with each other. */
export class Rivalry<Desk extends Routable> {
  private readonly index = new ClaimIndex();

  constructor(private readonly desks: readonly Desk[]) {
    for (const { name, description } of desks) {
      this.index.add({ text: `${partsOf(description).purpose}\n${name}`, worth: 1 });
    }
    this.index.claimInnerWords();
    // A word that only one desk has cannot be shared, so two holders is as rare as it gets.
    const rarities = this.index.holders.map((count) => this.index.rarity(Math.max(2, count)));
    for (const claims of this.index.byDesk) weigh(claims, rarities);
  }

  /** For each desk, the one that it competes with most, if any. */
  overlaps(canCompete: (one: Desk, other: Desk) => boolean = () => true): Overlap<Desk>[] {
    const { byDesk } = this.index;
    const rivals = this.rivalsByKey();
    const sums = new Float64Array(byDesk.length);
    return this.desks.flatMap((desk, at) => {
      const own = byDesk[at];
      const mayCompete = (one: number): boolean =>
        one !== at && canCompete(desk, this.desks[one] ?? desk);
      const other = own ? likeliestRival(own, rivals, sums, mayCompete) : -1;
      const rival = this.desks[other];
      const theirs = byDesk[other];
      if (!own || !rival || !theirs) return [];

      const { cosine, words } = compare(own, theirs);
      let likeness = cosine;
      if (likeness < threshold || words.length < minSharedWords) return [];
      if (this.hasSpecialty(desk, theirs)) likeness *= specialtyDiscount;
      if (this.hasSpecialty(rival, own)) likeness *= specialtyDiscount;
      return likeness < threshold ? [] : [{ desk, rival, words }];
    });
  }

  /** The desks whose descriptions have no word that a request could find them by. */
  vague(): Desk[] {
    const { reader, byDesk } = this.index;
    const isTelling = (text: string): boolean => reader.read(text).some(({ isBroad }) => !isBroad);
    return this.desks.filter(({ name, description }, at) => {
      // Most desks plainly have more telling words than their name could have given them.
      const telling = byDesk[at]?.words.filter(({ isBroad }) => !isBroad).length ?? 0;
      if (telling > name.length || telling > reader.keysOf(name).length) return false;
      return !Object.values(partsOf(description)).some(isTelling);
    });
  }

  /**
   * The desks that already have a new desk's words: two of them, or half. This asks less than
   * `overlaps`, since other words cost nothing before the desk exists.
   */
  claimants(text: string): { name: string; words: string[] }[] {
    const { reader, byDesk } = this.index;
    const telling = reader.read(text).filter(({ isBroad }) => !isBroad);
    const wanted = new Map(telling.map((word) => [word.keys.join(), word]));
    const taken = this.desks.map(({ name }, at) => ({
      name,
      words: [...wanted.values()]
        .filter(({ keys }) =>
          keys
            .flatMap((key) => [key, ...this.index.relativesOf(key)])
            .some((key) => this.has(byDesk[at], key)),
        )
        .map((word) => word.text),
    }));
    return taken
      .filter(({ words }) => words.length >= Math.min(minSharedWords, wanted.size / 2 || 1))
      .sort((a, b) => b.words.length - a.words.length);
  }

  private has(claims: Claims | undefined, key: string): boolean {
    return claims?.keys.includes(this.index.numbers.get(key) ?? -1) === true;
  }

  private rivalsByKey(): Rivals[] {
    const byKey = this.index.holders.map((): Rivals => ({ desks: [], weights: [] }));
    this.index.byDesk.forEach(({ keys, weights }, desk) => {
      keys.forEach((key, at) => {
        const rivals = byKey[key];
        if (!rivals || rivals.desks.length >= maxRivals) return;
        rivals.desks.push(desk);
        rivals.weights.push(weights[at] ?? 0);
      });
    });
    return byKey;
  }

  /** `python-expert` and `ruby-expert` may read alike, yet a request says which of them it wants. */
  private hasSpecialty({ name, description }: Desk, rival: Claims): boolean {
    const { reader } = this.index;
    const own = reader.keysOf(name).filter((key) => !this.has(rival, key));
    if (own.length === 0) return false;
    const capitalised = partsOf(description).purpose.match(/(?<=[\w,] )[A-Z]\S*/g) ?? [];
    return reader.keysOf(capitalised.join(' ')).some((key) => own.includes(key));
  }
}

/** Scales each claim by its key's rarity, and a desk's claims together to length 1. */
function weigh(claims: Claims, rarities: number[]): void {
  const scaled = claims.keys.map((key, at) => (claims.weights[at] ?? 0) * (rarities[key] ?? 0));
  const length = Math.hypot(...scaled);
  claims.weights = scaled.map((weight) => weight / length);
}

/** The desk that shares most with these claims, or -1 if none comes close. `sums` is left zeroed. */
function likeliestRival(
  { keys, weights }: Claims,
  rivalsByKey: Rivals[],
  sums: Float64Array,
  mayCompete: (desk: number) => boolean,
): number {
  const met: number[] = [];
  let best = -1;
  let most = threshold / 2;
  for (let claim = 0; claim < keys.length; claim++) {
    const rivals = rivalsByKey[keys[claim] ?? -1];
    for (let at = 0; rivals && at < rivals.desks.length; at++) {
      const desk = rivals.desks[at] ?? 0;
      const before = sums[desk] ?? 0;
      if (before === 0) met.push(desk);
      const sum = (sums[desk] = before + (weights[claim] ?? 0) * (rivals.weights[at] ?? 0));
      if (sum > most && mayCompete(desk)) {
        best = desk;
        most = sum;
      }
    }
  }
  for (const desk of met) sums[desk] = 0;
  return best;
}

/** The cosine of two desks' claims, and the telling words that they share, the weightiest first. */
function compare(own: Claims, theirs: Claims): { cosine: number; words: string[] } {
  let cosine = 0;
  const telling: { text: string; weight: number }[] = [];
  own.words.forEach(({ text, isBroad }, at) => {
    const there = theirs.keys.indexOf(own.keys[at] ?? -1);
    if (there < 0) return;
    const weight = own.weights[at] ?? 0;
    cosine += weight * (theirs.weights[there] ?? 0);
    if (!isBroad) telling.push({ text, weight });
  });
  telling.sort((a, b) => b.weight - a.weight);
  return { cosine, words: [...new Set(telling.map(({ text }) => text))] };
}
