import { t } from '@vscode/l10n';
import type { Choice, Need } from './need';
import type { Needs } from './needs';
import { messageOf } from '../../base/errors';

export interface StandingNeed
  extends Pick<Need, 'desk' | 'title' | 'action' | 'facts'>, Partial<Pick<Need, 'tool'>> {
  /** Stays the same for as long as it is the same matter. */
  key: string;
  /** Without any, it can only be dismissed. */
  choices?: (Choice & { act?: (reason?: string) => unknown })[];
}

/** Notices that follow a state: each is raised once, and goes away when its cause does. */
export class StandingNeeds {
  private readonly raised = new Map<string, AbortController>();

  constructor(private readonly needs: Needs) {}

  has(key: string): boolean {
    return this.raised.has(key);
  }

  show(wanted: readonly StandingNeed[]): void {
    const keys = new Set(wanted.map(({ key }) => key));
    for (const [key, withdrawal] of this.raised) {
      if (keys.has(key)) continue;
      this.raised.delete(key);
      withdrawal.abort();
    }
    for (const { key, choices = [], ...told } of wanted) {
      if (this.raised.has(key)) continue;
      const withdrawal = new AbortController();
      this.raised.set(key, withdrawal);
      const offered = choices.map(({ id, label, approves }) => ({ id, label, approves }));
      if (offered.length === 0)
        offered.push({ id: 'dismiss', label: t('Dismiss'), approves: false });
      this.needs
        .ask({ tool: '', ...told, kind: 'notice', input: {}, choices: offered }, withdrawal.signal)
        .then(({ choice, reason }) => choices.find(({ id }) => id === choice)?.act?.(reason))
        .catch((error: unknown) => this.needs.tell({ desk: told.desk, title: messageOf(error) }));
    }
  }
}
