import { ClaimIndex, partsOf, type Claim, type Routable } from './claims';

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

/** Compares the descriptions of a team with each other. */
export class Rivalry<Desk extends Routable> {
  private readonly index = new ClaimIndex();

  constructor(private readonly desks: readonly Desk[]) {
    // Any worth would do. A fraction spares V8 from rebuilding each claim when it is scaled.
    const worth = 0.5;
    for (const { name, description } of desks) {
      this.index.add({ text: partsOf(description).purpose, worth }, { text: name, worth });
    }
    for (const claims of this.index.byDesk) this.weigh(claims);
  }

  /** For each desk, the one that it competes with most, if any. */
  overlaps(canCompete: (one: Desk, other: Desk) => boolean = () => true): Overlap<Desk>[] {
    const sums = new Float64Array(this.desks.length);
    return this.desks.flatMap((desk, at) => {
      const own = this.index.byDesk[at] ?? [];
      const other = likeliestRival(own, sums, (one) => canCompete(desk, this.desks[one] ?? desk));
      const rival = this.desks[other];
      if (!rival) return [];

      const theirs = this.index.byDesk[other] ?? [];
      const weights = new Map<Claim[], number>();
      for (const { rivals, weight } of theirs) weights.set(rivals, weight);
      const shared = own.filter(({ rivals }) => weights.has(rivals));
      let likeness = shared.reduce(
        (sum, one) => sum + one.weight * (weights.get(one.rivals) ?? 0),
        0,
      );
      if (likeness < threshold) return [];
      if (this.hasSpecialty(desk, theirs)) likeness *= specialtyDiscount;
      if (this.hasSpecialty(rival, own)) likeness *= specialtyDiscount;
      const telling = shared
        .filter(({ word }) => !word.isBroad)
        .sort((a, b) => b.weight - a.weight);
      const words = [...new Set(telling.map(({ word }) => word.text))];
      return likeness >= threshold && words.length >= minSharedWords
        ? [{ desk, rival, words }]
        : [];
    });
  }

  /** The desks whose descriptions have no word that a request could find them by. */
  vague(): Desk[] {
    const { reader, byDesk } = this.index;
    const isTelling = (text: string): boolean => reader.read(text).some(({ isBroad }) => !isBroad);
    return this.desks.filter(({ name, description }, at) => {
      // Most desks plainly have more telling words than their name could have given them.
      const telling = byDesk[at]?.reduce((sum, { word }) => sum + Number(!word.isBroad), 0) ?? 0;
      if (telling > name.length || telling > reader.keysOf(name).length) return false;
      return !Object.values(partsOf(description)).some(isTelling);
    });
  }

  /**
   * The desks that already have a new desk's words: two of them, or half. This asks less than
   * `overlaps`, since other words cost nothing before the desk exists.
   */
  claimants(text: string): { name: string; words: string[] }[] {
    const { reader, byKey } = this.index;
    const telling = reader.read(text).filter(({ isBroad }) => !isBroad);
    const wanted = new Map(telling.map((word) => [word.keys.join(), word]));
    const taken = this.desks.map(({ name }) => ({ name, words: new Array<string>() }));
    for (const { text: word, keys } of wanted.values()) {
      const holders = keys.flatMap((key) => byKey.get(key) ?? []).map(({ desk }) => desk);
      for (const desk of new Set(holders)) taken[desk]?.words.push(word);
    }
    return taken
      .filter(({ words }) => words.length >= Math.min(minSharedWords, wanted.size / 2 || 1))
      .sort((a, b) => b.words.length - a.words.length);
  }

  /** Scales each claim by its word's rarity, and a desk's claims together to length 1. */
  private weigh(claims: Claim[]): void {
    let squares = 0;
    for (const claim of claims) {
      // A word that only one desk has cannot be shared, so two holders is as rare as it gets.
      claim.weight *= this.index.rarity(Math.max(2, claim.rivals.length));
      squares += claim.weight * claim.weight;
    }
    const length = Math.sqrt(squares);
    for (const claim of claims) claim.weight /= length;
  }

  /** `python-expert` and `ruby-expert` may read alike, yet a request says which of them it wants. */
  private hasSpecialty({ name, description }: Desk, rival: Claim[]): boolean {
    const { reader } = this.index;
    const own = reader
      .keysOf(name)
      .filter((key) => !rival.some(({ word }) => word.keys.includes(key)));
    if (own.length === 0) return false;
    const capitalised = partsOf(description).purpose.match(/(?<=[\w,] )[A-Z]\S*/g) ?? [];
    return reader.keysOf(capitalised.join(' ')).some((key) => own.includes(key));
  }
}

/** The desk that shares most with these claims, or -1 if none comes close. `sums` is left zeroed. */
function likeliestRival(
  own: Claim[],
  sums: Float64Array,
  mayCompete: (desk: number) => boolean,
): number {
  const met: number[] = [];
  let best = -1;
  let most = threshold / 2;
  for (const { desk, weight, rivals } of own) {
    for (let at = 0; at < rivals.length && at < maxRivals; at++) {
      const rival = rivals[at];
      if (!rival || rival.desk === desk) continue;
      const before = sums[rival.desk] ?? 0;
      if (before === 0) met.push(rival.desk);
      const sum = (sums[rival.desk] = before + weight * rival.weight);
      if (sum > most && mayCompete(rival.desk)) {
        best = rival.desk;
        most = sum;
      }
    }
  }
  for (const desk of met) sums[desk] = 0;
  return best;
}
