import { t } from '@vscode/l10n';
import type { Office } from '../../../core/office/office';
import { findDesk } from '../../../core/team/names';
import { altersTerms, type Terms } from '../lifecycle';
import type { LiveBoard } from '../live-board';
import { isUnreadable } from '../machine/state';
import { termsRestoredText } from '../prompts';
import type { Ticket } from '../ticket';
import type { Writer } from './direct-edits';

/** Puts back a ticket's `check` and `done_when` where the desk that is to do it edits them in the file. */
export class TermsKeeper {
  /** By id, so that they outlast a file that is broken, renamed, or removed and written anew. */
  private readonly agreed = new Map<string, Terms & Pick<Ticket, 'owner' | 'file'>>();
  private readonly altered = new Map<string, { terms: Terms; by: Writer }>();

  constructor(
    private readonly office: Office,
    private readonly board: LiveBoard,
    private readonly writersOf: (file: string) => Writer[],
  ) {
    for (const ticket of board.tickets) this.agree(ticket);
    // At once, since the next write to the file would hide who made this one.
    board.on('tickets', (changes) => {
      for (const { after } of changes) if (after && !isUnreadable(after)) this.see(after);
    });
  }

  async restore(file: string): Promise<void> {
    const { terms, by } = this.altered.get(file) ?? {};
    const ticket = this.board.ticketIn(file);
    this.altered.delete(file);
    if (!terms || !by || !ticket || isUnreadable(ticket)) return;
    const text = t(
      '{0} may not change what proves its own ticket done, so that was put back.',
      by.desk,
    );
    const output = `check: ${ticket.check ?? ''}\ndone_when: ${ticket.doneWhen ?? ''}`;
    const fields = { check: terms.check, doneWhen: terms.doneWhen };
    await this.board.change(ticket, () => ({ fields, note: { by: 'office', text, output } }));
    this.office.roster.desk(by.desk).news.add(termsRestoredText(ticket), by.work?.conversation);
    // The edit may have been the user's after all, from another editor while a command ran.
    const action = `${ticket.file}\n${output}`;
    this.office.needs.notices('terms').tell({ key: ticket.id, desk: by.desk, title: text, action });
  }

  private see(ticket: Ticket): void {
    if (this.altered.has(ticket.file)) return;
    const terms = this.agreed.get(ticket.id);
    const isCopy = terms && terms.file !== ticket.file && this.board.ticketIn(terms.file);
    if (isCopy) return;
    const isToDoIt = ({ desk }: Writer): boolean =>
      [terms?.owner, ticket.owner].some(
        (owner) => !owner || findDesk(this.office.team, owner)?.name === desk,
      );
    const { check = '', doneWhen = '' } = ticket;
    const by =
      terms &&
      altersTerms(terms, { check, doneWhen }) &&
      this.writersOf(ticket.file).find(isToDoIt);
    if (by) this.altered.set(ticket.file, { terms, by });
    else this.agree(ticket);
  }

  private agree({ id, check, doneWhen, owner, file }: Ticket): void {
    this.agreed.set(id, { check, doneWhen, owner, file });
  }
}
