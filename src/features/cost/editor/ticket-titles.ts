import { InputError } from '../../../base/errors';
import { Board } from '../../queue';

/** Looks up the titles of the tickets in a breakdown, each once: the page is redrawn at every charge. */
export function ticketTitles(folder: string): (byTicket: object) => Record<string, string> {
  const titles = new Map<string, string>();
  return (byTicket) => {
    const unknown = Object.keys(byTicket).filter((id) => !titles.has(id));
    try {
      const tickets = unknown.length > 0 ? new Board(folder).all() : [];
      const found = new Map(tickets.map(({ id, title }) => [id, title]));
      for (const id of unknown) titles.set(id, found.get(id) ?? id);
    } catch (error) {
      // Without a readable queue the ids will do.
      if (!(error instanceof InputError)) throw error;
    }
    return Object.fromEntries(titles);
  };
}
