import { WordReader, type Word } from './words';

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
/** A sentence that sends work elsewhere names words that the desk is not called by. */
const sendsElsewhere =
  /\b(?:not for|(?:do not|don't|never) (?:use|send|invoke)|does not|instead\b(?! of))|제외|않습니다|않는다|마세요|対象外|除く|しない|しません|ないでください/i;

/** Which desk lays claim to which words. */
export class ClaimIndex {
  readonly reader = new WordReader();
  /** Keys are numbered as they are met. */
  readonly numbers = new Map<string, number>();
  /** For each key, how many desks have it. */
  readonly holders: number[] = [];
  readonly byDesk: Claims[] = [];
  private readonly lastHolder: Claims[] = [];

  /** Adds the next desk. A word counts once, by the first of the texts that it stands in. */
  add(...texts: { text: string; worth: number }[]): void {
    const { numbers, holders, lastHolder } = this;
    const own: Claims = { keys: [], words: [], weights: [] };
    this.byDesk.push(own);
    for (const { text, worth } of texts) {
      this.reader.read(text).forEach((word) => {
        word.keys.forEach((name) => {
          let key = numbers.get(name);
          if (key === undefined) numbers.set(name, (key = numbers.size));
          if (lastHolder[key] === own) return;
          lastHolder[key] = own;
          holders[key] = (holders[key] ?? 0) + 1;
          own.keys.push(key);
          own.words.push(word);
          own.weights.push(worth * word.weight);
        });
      });
    }
  }

  /** A word tells more, the fewer desks have it. The floor keeps a small team's words from vanishing. */
  rarity(holders: number): number {
    return Math.log(1 + Math.max(this.byDesk.length, 20) / holders);
  }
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
