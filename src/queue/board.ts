import { t } from '@vscode/l10n';
import { InputError, messageOf } from '../files/errors';
import { mebibyte, readText } from '../files/text';
import { nearMatch } from '../team/names';
import { indexById, type Lookup } from './holds';
import { Layout, type Listed } from './layout';
import { brokenTicket, readTicket, type Place } from './read-ticket';
import { idKey, type Ticket } from './ticket';

export const maxTicketBytes = mebibyte;
const sampleSize = 24;

/** The tickets of a folder at one moment. It reads only the files that a question needs. */
export class Board {
  readonly layout: Layout;
  private listed?: Listed[];
  private readonly loaded = new Map<string, Ticket | undefined>();
  private index?: Lookup<Ticket>;

  constructor(folder: string) {
    this.layout = new Layout(folder);
  }

  all(): Ticket[] {
    return this.load(this.files());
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
      return this.load(
        this.files().filter((listed) => listed.file.normalize() === file.normalize()),
      );
    }
    const key = idKey(reference);
    const named = this.load(this.files().filter(({ name }) => name.toLowerCase().includes(key)));
    const found = indexById(named.filter(({ id }) => idKey(id) === key))(reference);
    return found.length > 0 ? found : (this.index ??= indexById(this.all()))(reference);
  };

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

  private files(): Listed[] {
    return (this.listed ??= this.layout.list());
  }

  private load(files: readonly Listed[]): Ticket[] {
    return files.flatMap((listed) => {
      if (!this.loaded.has(listed.file)) {
        this.loaded.set(listed.file, loadTicket(this.layout, listed, listed.isLink));
      }
      return this.loaded.get(listed.file) ?? [];
    });
  }
}

/** The ticket at a place, a broken one if it cannot be read, or `undefined` if it is gone. */
export function loadTicket(layout: Layout, place: Place, mayBeLink = true): Ticket | undefined {
  try {
    const file = mayBeLink ? layout.writable(place.file) : layout.absolute(place.file);
    const text = readText(file, maxTicketBytes);
    return text === undefined ? undefined : readTicket(text, place);
  } catch (error) {
    return brokenTicket(place, messageOf(error));
  }
}
