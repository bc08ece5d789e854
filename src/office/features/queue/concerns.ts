import { t } from '@vscode/l10n';
import type { Needs } from '../../../desk/needs';
import { messageOf } from '../../../files/errors';
import { ticketNotice } from '../../../operations/report';

/** Something on the board that the user should see to. */
export interface Concern {
  desk?: string | null;
  title: string;
  detail?: string;
  /** What the user can do about it in one click. `reason` is what they typed with it. */
  remedy?: { label: string; apply(reason?: string): unknown };
}

const maxShown = 20;

/** Keeps "Needs you" in step with the board: a concern leaves by itself once it no longer holds. */
export class Concerns {
  /** One that was dismissed stays here, so that it is not raised again. */
  private readonly raised = new Map<string, AbortController>();

  constructor(private readonly needs: Needs) {}

  show(concerns: readonly Concern[]): void {
    const current = new Map(concerns.map((one) => [`${one.title}\n${one.detail ?? ''}`, one]));
    for (const [key, withdrawal] of this.raised) {
      if (current.has(key)) continue;
      this.raised.delete(key);
      withdrawal.abort();
    }
    const listed = this.needs.list().filter(({ tool }) => tool === ticketNotice).length;
    const fresh = [...current].filter(([key]) => !this.raised.has(key));
    for (const [key, concern] of fresh.slice(0, Math.max(0, maxShown - listed))) {
      void this.raise(key, concern);
    }
  }

  private async raise(key: string, { title, detail, remedy, ...about }: Concern): Promise<void> {
    const desk = about.desk ?? '';
    const withdrawal = new AbortController();
    this.raised.set(key, withdrawal);
    const choices = [
      ...(remedy ? [{ id: 'remedy', label: remedy.label, approves: true }] : []),
      { id: 'dismiss', label: t('Dismiss'), approves: false },
    ];
    const need = { desk, title, action: detail, tool: ticketNotice, input: {}, choices };
    const answer = await this.needs.ask({ ...need, kind: 'notice' }, withdrawal.signal);
    try {
      if (answer.approves) await remedy?.apply(answer.reason);
    } catch (error) {
      this.needs.tell({ desk, title: messageOf(error) });
    }
  }
}
