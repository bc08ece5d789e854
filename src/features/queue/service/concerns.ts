import { t } from '@vscode/l10n';
import type { Needs } from '../../../core/needs/needs';
import { ticketNotice } from '../operations/report';
import type { Notice, Notices } from '../../../core/needs/notices';

/** Something on the board that the user should see to. */
export interface Concern {
  desk?: string | null;
  title: string;
  detail?: string;
  /** What the user can do about it in one click. `reason` is what they typed with it. */
  remedy?: { label: string; apply: (reason?: string) => unknown };
}

const maxShown = 20;

/** Keeps "Needs you" in step with the board: a concern leaves by itself once it no longer holds. */
export class Concerns {
  private readonly standing: Notices;

  constructor(needs: Needs) {
    this.standing = needs.notices('board');
  }

  show(concerns: readonly Concern[]): void {
    const wanted = concerns.map(needOf);
    const raised = wanted.filter(({ key }) => this.standing.has(key));
    this.standing.show(raised);
    const listed = this.standing.waiting.length;
    const fresh = wanted.filter(({ key }) => !this.standing.has(key));
    this.standing.show([...raised, ...fresh.slice(0, Math.max(0, maxShown - listed))]);
  }
}

function needOf({ desk, title, detail, remedy }: Concern): Notice {
  const key = `${title}\n${detail ?? ''}`;
  const choices = remedy && [
    { id: 'remedy', label: remedy.label, approves: true, act: remedy.apply },
    { id: 'dismiss', label: t('Dismiss'), approves: false },
  ];
  return { key, desk: desk ?? '', title, action: detail, tool: ticketNotice, choices };
}
