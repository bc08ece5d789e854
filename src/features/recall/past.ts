import { statSync } from 'node:fs';
import { dayOf } from '../../base/day';
import { gist } from '../../base/excerpt';
import { shownPath } from '../../base/paths';
import { WordReader } from '../../base/words/reader';
import type { Recalled } from '../../core/desk/entry';
import type { Desk } from '../../core/team/team';
import { leftOutOf, notesIn } from '../handoff';
import { isClosed, outcomeOf, statusText, subjectOf, type Decision, type Ticket } from '../queue';
import { termsOf, type Terms } from './relevance';

export interface Passage extends Recalled {
  terms: Terms;
  /** What it is the outcome of. */
  subject?: string;
}

/** A longer note is cut into its sentences, so that the one that matters can come by itself. */
const maxLength = 280;
/** Words past this neither count nor are shown. */
export const maxPassageLength = 400;

/** All that a desk is not told when it starts, as passages. Each source is read once for each change. */
export class Past {
  private readonly reader = new WordReader();
  private readonly sentences = new Intl.Segmenter('und', { granularity: 'sentence' });
  private readonly ofPages = new WeakMap<Ticket | Decision, Passage[]>();
  private readonly ofFiles = new Map<string, { text: string; passages: Passage[] }>();

  constructor(
    private readonly folder: string,
    private readonly board: { tickets: Ticket[]; decisions: Decision[] },
  ) {}

  of(desk: Desk): Passage[] {
    const { tickets, decisions } = this.board;
    return [
      ...leftOutOf(this.folder, desk).flatMap(({ file, text }) => this.inFile(file, text)),
      ...decisions.flatMap((page) => this.inPage(page, () => this.inDecision(page))),
      ...tickets.filter(isClosed).flatMap((page) => this.inPage(page, () => this.inTicket(page))),
    ];
  }

  private inFile(file: string, text: string): Passage[] {
    const known = this.ofFiles.get(file);
    if (known?.text === text) return known.passages;
    const savedOn = /\.(\d{4}-\d\d-\d\d)\.md$/.exec(file)?.[1] ?? dayOf(statSync(file).mtimeMs);
    const source = { file: shownPath(this.folder, file) };
    const passages = notesIn(text).flatMap(({ text, under, day = `≤ ${savedOn}` }) =>
      this.cut(text, under, { ...source, day }),
    );
    this.ofFiles.set(file, { text, passages });
    return passages;
  }

  private inPage(page: Ticket | Decision, read: () => Passage[]): Passage[] {
    const passages = this.ofPages.get(page) ?? read();
    this.ofPages.set(page, passages);
    return passages;
  }

  private inDecision({ id, title, status, body, decided, file }: Decision): Passage[] {
    if (status === 'broken') return [];
    const why = body.replace(/^#.*/gm, '');
    const text = `Decision ${id}${status === 'standing' ? '' : ` (${status})`}: ${title}. ${why}`;
    return [this.passage(text, `${title}\n${why}`, { file, day: dayAt(decided) })];
  }

  private inTicket(ticket: Ticket): Passage[] {
    const { id, title, file, finished, updated } = ticket;
    const outcome = outcomeOf(ticket);
    if (!outcome) return [];
    const text = `Ticket ${id} (${statusText(ticket)}): ${title}. ${outcome}`;
    const source = { file, day: dayAt(finished ?? updated), subject: subjectOf(ticket) };
    return [this.passage(text, `${title}\n${outcome}`, source)];
  }

  private cut(text: string, under: string | undefined, source: Source): Passage[] {
    const parts = text.length > maxLength ? this.inSentences(text) : [text];
    const lead = under ? `${gist(under, 80).replace(/[:：]$/, '')}: ` : '';
    return parts.map((part) => this.passage(lead + part, lead + part, source));
  }

  private inSentences(text: string): string[] {
    const parts: string[] = [];
    // The segmenter takes quadratic time on a long text.
    for (const stretch of text.match(/[^]{1,4000}/gu) ?? []) {
      for (const { segment } of this.sentences.segment(stretch)) {
        const last = parts.at(-1);
        const fits = last !== undefined && last.length + segment.length <= maxLength;
        parts.push(fits ? `${parts.pop() ?? ''}${segment}` : segment);
      }
    }
    return parts;
  }

  /** `words` are those of `text` that say what it is about. */
  private passage(text: string, words: string, source: Source): Passage {
    return { ...source, text, terms: termsOf(words.slice(0, maxPassageLength), this.reader) };
  }
}

type Source = Omit<Passage, 'text' | 'terms'>;

function dayAt(time: number | undefined): string | undefined {
  return time === undefined ? undefined : dayOf(time);
}
