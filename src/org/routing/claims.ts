import { WordReader, type Word } from './words';

/** What routing needs to know of a desk. */
export interface Routable {
  name: string;
  description: string;
  project?: string;
}

/** One desk's claim to one key. */
export interface Claim {
  /** The desk's place in the list that was indexed. */
  desk: number;
  word: Word;
  weight: number;
  /** Every claim to the same key, this one included, in the order of the desks. */
  rivals: Claim[];
}

const maxCharacters = 4000;
const broadWeight = 0.4;
const examplesStart = /<example|\bExamples?:/i;
/** A sentence that sends work elsewhere names words that the desk is not called by. */
const sendsElsewhere =
  /\b(?:not for|(?:do not|don't|never) (?:use|send|invoke)|does not|instead\b(?! of))|제외|않습니다|않는다|마세요|対象外|除く|しない|しません|ないでください/i;

/** Which desk lays claim to which words. */
export class ClaimIndex {
  readonly reader = new WordReader();
  readonly byKey = new Map<string, Claim[]>();
  readonly byDesk: Claim[][] = [];

  /** Adds the next desk. A word counts once, by the first of the texts that it stands in. */
  add(...texts: { text: string; worth: number }[]): void {
    const desk = this.byDesk.length;
    const own: Claim[] = [];
    this.byDesk.push(own);
    for (const { text, worth } of texts) {
      for (const word of this.reader.read(text)) {
        for (const key of word.keys) {
          let rivals = this.byKey.get(key);
          if (!rivals) this.byKey.set(key, (rivals = []));
          if (rivals.at(-1)?.desk === desk) continue;
          const claim = { desk, word, weight: worth * weightOf(word), rivals };
          rivals.push(claim);
          own.push(claim);
        }
      }
    }
  }

  /** A word tells more, the fewer desks have it. The floor keeps a small team's words from vanishing. */
  rarity(holders: number): number {
    return Math.log(1 + Math.max(this.byDesk.length, 20) / holders);
  }
}

/** What each of a word's keys counts for. */
export function weightOf({ isBroad, keys }: Word): number {
  return (isBroad ? broadWeight : 1) / Math.sqrt(keys.length);
}

/** A description's two parts: what the desk is for, and the sample requests that may follow. */
export function partsOf(description: string): { purpose: string; examples: string } {
  const text = description.slice(0, maxCharacters);
  const end = examplesStart.exec(text)?.index || text.length;
  let purpose = text.slice(0, end);
  if (sendsElsewhere.test(purpose)) {
    const sentences = purpose.split(/(?<=[.;!?]\s|[。\n])/);
    purpose = sentences.filter((one) => !sendsElsewhere.test(one)).join('') || purpose;
  }
  return { purpose, examples: text.slice(end) };
}
