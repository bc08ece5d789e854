import { plainWidth } from '../unicode';
import { broadWords, stopWords } from './stop-words';

/** A word of a text, and the keys under which it meets other forms of itself. */
export interface Word {
  /** As written, less a Korean particle. */
  text: string;
  /** One stem; or, for a Korean or Japanese compound, each pair of letters, so that parts match. */
  keys: string[];
  /** Whether it says little alone, like "create" or a lone kanji. */
  isBroad: boolean;
  /** What each of its keys counts for. */
  weight: number;
}

const broadWeight = 0.4;
const latinWord = /[a-z\d]+(?:\+\+|#)?/gi;
const beyondLatin = /[^\0-\x7F\u2000-\u206F]/;

const englishEnding =
  /(?<=[a-z]{4})(?:i[sz](?:ation|ing|ed?|er)|at(?:ion|ing|ed?|or)|ment|[ae]nce|[ae]nt|ion|ing|ure|ial|al|ity|ic|ed|er|or)$/;
const koreanEnding = new RegExp(
  `(?<=..)(?:들|팀)?(?:${[
    '(?:에서|에게|한테|으로|로|까지|부터|에|과|와)(?:는|도|의|서|만)?',
    '[이가은는을를의도만랑요]|이나|이랑|이란|처럼|보다|입니다|이다|이에요|예요|인가요?',
    '(?:하[고는기며여지게면거나려세자]|합[니시]|한다|해[줘주야서요봐]|했|되[는고어었나지면]|됩니|된다|됐).*',
    '[한할함해된될됨돼]',
  ].join('|')})?$`,
);

/** Splits texts into words that carry meaning. It remembers its work, so keep one for many texts. */
export class WordReader {
  private readonly known = new Map<string, Word[]>();
  private readonly stops = new Set(stopWords.trim().split(/\s+/).map(stopForm));
  private readonly broad = new Set(broadWords.trim().split(/\s+/).map(englishStem));
  private segmenter?: Intl.Segmenter;

  read(text: string): Word[] {
    const words: Word[] = [];
    runsOfLetters(text).forEach((run) => {
      let found = this.known.get(run);
      if (!found) this.known.set(run, (found = this.wordsIn(run)));
      found.forEach((word) => words.push(word));
    });
    return words;
  }

  keysOf(text: string): string[] {
    return this.read(text).flatMap(({ keys }) => keys);
  }

  private wordsIn(run: string): Word[] {
    if (run < '\u3000') return this.english(run);
    if (/^[\p{sc=Han}ぁ-んァ-ヶー]/u.test(run)) return this.japanese(run);
    return /^[가-힣]/.test(run) ? this.korean(run) : [this.word(run, [run])];
  }

  private word(text: string, keys: string[]): Word {
    const isBroad = keys.every((key) => this.broad.has(key) || /^[一-龯]$/.test(key));
    return { text, keys, isBroad, weight: (isBroad ? broadWeight : 1) / Math.sqrt(keys.length) };
  }

  private english(text: string): Word[] {
    const lower = text.toLowerCase();
    if (lower.length < 2 || /^\d+$/.test(lower) || this.stops.has(inflectionless(lower))) return [];
    return [this.word(text, [englishStem(lower)])];
  }

  private korean(run: string): Word[] {
    const text = /^.[을를은는]$/.test(run) ? run.slice(0, 1) : run.replace(koreanEnding, '');
    return this.stops.has(run) || this.stops.has(text) ? [] : [this.word(text, pairsOf(text))];
  }

  /** A word's kanji are its key, so 問い合わせ meets 問合せ. Hiragana alone are mostly grammar. */
  private japanese(run: string): Word[] {
    this.segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
    // The segmenter takes quadratic time on a long run.
    const segments = (run.match(/.{1,200}/gu) ?? []).flatMap((part) => [
      ...(this.segmenter?.segment(part) ?? []),
    ]);
    // It also cuts compounds that it does not know, such as 仕入先, into single kanji.
    const isKanji = (text: string): boolean => /^\p{sc=Han}+$/u.test(text) && !this.stops.has(text);
    const texts: string[] = [];
    for (const { segment } of segments) {
      const last = texts.at(-1) ?? '';
      const joins =
        (segment.length === 1 || last.length === 1) && isKanji(last) && isKanji(segment);
      if (joins) texts[texts.length - 1] = last + segment;
      else texts.push(segment);
    }
    return texts.flatMap((text) => {
      const core = withoutHiragana(text);
      if (core === '' || /^[ァ-ヶ]$/.test(core) || this.stops.has(core)) return [];
      return [this.word(text, /[ァ-ヶ]/.test(core) ? [core] : pairsOf(core))];
    });
  }
}

function runsOfLetters(text: string): string[] {
  if (!beyondLatin.test(text)) return text.match(latinWord) ?? [];
  const anyWord =
    /[가-힣]+|[\p{sc=Han}ぁ-んァ-ヶー]+|(?:(?![가-힣\p{sc=Han}ぁ-んァ-ヶー])[\p{L}\p{M}\p{N}])+(?:\+\+|#)?/gu;
  return plainWidth(text).match(anyWord) ?? [];
}

function stopForm(word: string): string {
  return word < '\u3000' ? inflectionless(word) : withoutHiragana(word);
}

function withoutHiragana(word: string): string {
  return word.replace(/[ぁ-ん]|ー$/g, '');
}

function singular(word: string): string {
  if (!word.endsWith('s')) return word;
  return word.replace(/(?<=..)ies$/, 'y').replace(/(?<=.[^isu])s$/, '');
}

/** `handles`, `handling` and `handled` are one word; `manager` and `manage` are two. */
function inflectionless(word: string): string {
  return singular(word).replace(/(?<=.{4})(?:ing|ed|e)$/, '');
}

function englishStem(word: string): string {
  return singular(word)
    .replace(/^(analy).*/, '$1')
    .replace(/#$/, 'sharp')
    .replace(englishEnding, '')
    .replace(/(?<=.{3})(?:[ey]|i)$/, '')
    .replace(/(?<=.{2})([bdgmnpt])\1$/, '$1');
}

function pairsOf(word: string): string[] {
  const letters = Array.from(word);
  if (letters.length <= 2) return [word];
  return letters.slice(1).map((_, at) => letters.slice(at, at + 2).join(''));
}
