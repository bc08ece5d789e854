import { shortHash } from '../../base/paths';
import { maskedNeed, type Answer, type Choice, type Need } from './need';
import { dismissal, type NoticeStore, type Told } from './notice-store';

/** Something to tell the user, which holds no desk up. */
export interface Notice
  extends
    Pick<Need, 'desk' | 'title' | 'action' | 'facts' | 'haltsWork'>,
    Partial<
      Pick<Need, 'tool' | 'input' | 'kind' | 'at' | 'questions' | 'subject' | 'isRepliable'>
    > {
  /** Names the matter within its group, whatever the words or the language. */
  key: string;
  /** Its cause can change only in an office, so it is also listed while none runs. */
  isLasting?: boolean;
  /** Without any, it can only be dismissed. `reason` is what the user typed with the choice. */
  choices?: (Choice & { act?: (reason?: string, answers?: Answer['answers']) => unknown })[];
}

interface Shown {
  notice: Notice;
  need: Need;
  isAnswered: boolean;
}

/** The list that notices appear in. */
interface Listener {
  added(need: Need): void;
  changed(): void;
  mask: <Words>(words: Words) => Words;
}

/** One group of notices, such as those of budgets. Each stands once, and goes when its cause does. */
export class Notices {
  private shown = new Map<string, Shown>();

  constructor(
    private readonly group: string,
    private readonly store: NoticeStore,
    private readonly listener: Listener,
  ) {}

  /** What `show` has put before the user. */
  get waiting(): Need[] {
    return [...this.shown.values()].filter(({ isAnswered }) => !isAnswered).map(({ need }) => need);
  }

  get lasting(): Need[] {
    return [...this.shown.values()]
      .filter(({ notice, isAnswered }) => notice.isLasting && !isAnswered)
      .map(({ need }) => need);
  }

  /** Whether `show` was last given this key, even if the user has answered since. */
  has(key: string): boolean {
    return this.shown.has(key);
  }

  /**
   * For causes that can be looked up: shows exactly these, and withdraws the rest. One that the user
   * has answered stays away for as long as its key is given. The next office gives it the same id.
   */
  show(wanted: readonly Notice[]): void {
    const [before, listed] = [this.shown, JSON.stringify(this.waiting)];
    this.shown = new Map(wanted.map((notice) => [notice.key, this.updated(notice)]));
    for (const [key, { need }] of this.shown) if (!before.has(key)) this.listener.added(need);
    if (JSON.stringify(this.waiting) !== listed) this.listener.changed();
  }

  /**
   * For something that has happened: it stays, also across restarts, until it is dismissed or
   * withdrawn. It takes the place of an earlier one with its key.
   */
  tell(told: Told & { key: string }): void {
    const need = this.store.put({ ...this.listener.mask(told), key: told.key, group: this.group });
    if (!need) return;
    this.listener.added(need);
    this.listener.changed();
  }

  /** Takes back what `tell` said: one matter, or each whose cause is gone. */
  withdraw(gone: string | ((key: string) => boolean)): void {
    const isGone = typeof gone === 'string' ? (key: string) => key === gone : gone;
    if (this.store.remove(({ group, key }) => group === this.group && isGone(key))) {
      this.listener.changed();
    }
  }

  /** Carries out the user's choice. If that fails, the notice comes back. */
  async answer(
    id: string,
    choice: string,
    reason?: string,
    answers?: Answer['answers'],
  ): Promise<void> {
    const key = [...this.shown].find(([, { need }]) => need.id === id)?.[0] ?? '';
    const act = this.shown.get(key)?.notice.choices?.find((each) => each.id === choice)?.act;
    this.setAnswered(key, true);
    try {
      await act?.(reason, answers);
    } catch (error) {
      this.setAnswered(key, false);
      throw error;
    }
  }

  private setAnswered(key: string, isAnswered: boolean): void {
    const shown = this.shown.get(key);
    if (shown) shown.isAnswered = isAnswered;
    this.listener.changed();
  }

  private updated(notice: Notice): Shown {
    const known = this.shown.get(notice.key);
    const need = needOf(this.group, { at: known?.need.at, ...notice });
    return {
      notice,
      need: maskedNeed(need, this.listener.mask),
      isAnswered: known?.isAnswered ?? false,
    };
  }
}

export function needOf(group: string, notice: Notice): Need {
  const {
    key,
    choices,
    tool = '',
    input = {},
    kind = 'notice',
    at = Date.now(),
    ...words
  } = notice;
  return {
    ...{ ...words, tool, input, kind, at },
    id: shortHash(`${group}\n${key}`),
    choices: choices?.length
      ? choices.map(({ id, label, approves, isOneOff }) => ({ id, label, approves, isOneOff }))
      : [dismissal()],
  };
}
