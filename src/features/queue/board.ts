import { t } from '@vscode/l10n';
import { InputError, messageOf } from '../../base/errors';
import { groupBy } from '../../base/groups';
import { mebibyte, readText } from '../../base/text';
import { spellingsOf } from '../../base/unicode';
import { nearMatch } from '../../core/team/names';
import { indexById, type Lookup } from './blocks';
import { indexChildren, type Children } from './goals';
import { Layout, type Listed } from './layout';
import { brokenTicket, readTicket, type Place } from './read-ticket';
import { prefilter, searchTickets } from './search';
import { idKey, type Card, type Ticket } from './ticket';

export const maxTicketBytes = mebibyte;
const sampleSize = 24;

/** A file of the board, with its ticket once that has been read. */
type Entry = Listed & { ticket?: Ticket };

/** The tickets of a folder at one moment. It reads only the files that a question needs. */
export class Board {
  readonly layout: Layout;
  private listed?: Entry[];
  /** For each length of id that was asked for, the files by that much of their name. */
  private readonly byStart = new Map<number, Map<string, Entry[]>>();
  private index?: Lookup<Ticket>;
  private children?: Children<Ticket>;

  constructor(folder: string) {
    this.layout = new Layout(folder);
  }

  all(): Ticket[] {
    return this.load(this.files());
  }

  /** Like `all`, but each text is let go of at once, which spares the garbage collector. */
  cards(): Card[] {
    const cards: Card[] = [];
    for (const entry of this.files()) {
      const card: (Card & Partial<Ticket>) | undefined = loadTicket(this.layout, entry);
      if (!card) continue;
      card.body = card.statusWord = undefined;
      cards.push(card);
    }
    return cards;
  }

  /** The tickets that hold every word of `query`. Only the files that may are parsed. */
  search(query: string): Ticket[] {
    const mayMatch = prefilter(query);
    const candidates = this.files().flatMap(
      (entry) => loadTicket(this.layout, entry, (text) => mayMatch(entry.name, text)) ?? [],
    );
    return searchTickets(candidates, query);
  }

  /** A few tickets from all over the board, to learn its words from. */
  sample(): Ticket[] {
    const step = Math.ceil(this.files().length / sampleSize);
    return this.load(this.files().filter((_, index) => index % step === 0));
  }

  /** The tickets that an id or a path may mean. Files are mostly named for their id: try those first. */
  readonly lookUp: Lookup<Ticket> = (reference) => {
    const file = reference.replaceAll('\\', '/');
    if (this.layout.placeOf(file)) {
      const spellings = spellingsOf(file);
      return this.load(this.files().filter((listed) => spellings.includes(listed.file)));
    }
    const found = this.namedFor(reference);
    return found.length > 0 ? found : (this.index ??= indexById(this.all()))(reference);
  };

  /** This has to read every file. */
  readonly childrenOf: Children<Ticket> = (goal) =>
    (this.children ??= indexChildren(this.all(), this.lookUp))(goal);

  require(reference: string): Ticket {
    const [ticket, ...others] = this.lookUp(reference);
    if (ticket && others.length === 0) return ticket;
    if (ticket) {
      const files = [ticket, ...others].map(({ file }) => file).join(', ');
      throw new InputError(
        t('Several tickets have the id "{0}". Name its file: {1}', reference, files),
      );
    }
    const ids = this.all().map(({ id }) => id);
    const near = nearMatch(reference, ids);
    throw new InputError(
      near
        ? t('There is no ticket "{0}". Did you mean "{1}"?', reference, near)
        : t('There is no ticket "{0}" in {1}.', reference, this.layout.root),
    );
  }

  private namedFor(id: string): Ticket[] {
    const key = idKey(id);
    const byStart =
      this.byStart.get(key.length) ??
      groupBy(this.files(), ({ name }) => startOf(idKey(name), key.length));
    this.byStart.set(key.length, byStart);
    const named = this.load(byStart.get(key) ?? []);
    return indexById(named.filter((ticket) => idKey(ticket.id) === key))(id);
  }

  private files(): Entry[] {
    return (this.listed ??= this.layout.list());
  }

  private load(files: readonly Entry[]): Ticket[] {
    return files
      .map((entry) => (entry.ticket ??= loadTicket(this.layout, entry)))
      .filter((ticket) => ticket !== undefined);
  }
}

/** The ticket in a file, a broken one if that cannot be read, or `undefined` if gone or not wanted. */
export function loadTicket(
  layout: Layout,
  place: Place & { isLink: boolean },
  isWanted: (text: string) => boolean = () => true,
): Ticket | undefined {
  try {
    const file = place.isLink ? layout.inside(place.file) : layout.absolute(place.file);
    const text = readText(file, maxTicketBytes);
    return text !== undefined && isWanted(text) ? readTicket(text, place) : undefined;
  } catch (error) {
    return brokenTicket(place, messageOf(error));
  }
}

/** The start of a name, unless that cuts a word or a number in two. */
function startOf(name: string, length: number): string {
  return /[\da-z]/.test(name.charAt(length)) ? '' : name.slice(0, length);
}
