import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import { Store } from '../../base/store';
import type { Answer, Choice, Need } from './need';

const noticesSchema = z.object({
  notices: z
    .array(
      z.object({
        id: z.string(),
        at: z.number(),
        desk: z.string(),
        title: z.string(),
        action: z.string().optional(),
      }),
    )
    .default([]),
});
type Notice = z.output<typeof noticesSchema>['notices'][number];

const keptNotices = 100;
const withdrawn: Answer = { choice: 'withdrawn', approves: false };

function noticeStore(state: string): Store<typeof noticesSchema> {
  return new Store(path.join(state, 'notices.json'), noticesSchema);
}

function asNeed(notice: Notice): Need {
  const choices = [{ id: 'dismiss', label: t('Dismiss'), approves: false }];
  return { ...notice, kind: 'notice', tool: '', input: {}, choices };
}

/** The notices that wait while no office runs. */
export function storedNotices(state: string): Need[] {
  return noticeStore(state).read().notices.map(asNeed);
}

/** The one list of what waits for the user. */
export class Needs extends EventEmitter<{ change: []; added: [Need] }> {
  private readonly waiting = new Map<string, { need: Need; settle: (answer: Answer) => void }>();
  private readonly store: Store<typeof noticesSchema>;
  private notices: Notice[];

  constructor(state: string) {
    super();
    this.store = noticeStore(state);
    this.notices = this.store.read().notices;
  }

  list(): Need[] {
    const asked = [...this.waiting.values()].map(({ need }) => need);
    return [...asked, ...this.notices.map(asNeed)].sort((a, b) => a.at - b.at);
  }

  /** What holds this desk up, if anything. */
  blocking(desk: string): Need | undefined {
    for (const { need } of this.waiting.values()) {
      if (need.desk === desk && need.kind !== 'notice') return need;
    }
    return undefined;
  }

  /**
   * Waits for the user's choice. If `signal` aborts or the office closes first, the answer is
   * "withdrawn", which does not approve. With the kind `notice`, the desk is not shown as held up.
   */
  ask(request: Omit<Need, 'id' | 'at'>, signal?: AbortSignal): Promise<Answer> {
    if (signal?.aborted) return Promise.resolve(withdrawn);
    const need = { ...request, ...stamp() };
    return new Promise((resolve) => {
      const withdraw = (): void => settle(withdrawn);
      const settle = (answer: Answer): void => {
        signal?.removeEventListener('abort', withdraw);
        this.waiting.delete(need.id);
        resolve(answer);
        this.emit('change');
      };
      signal?.addEventListener('abort', withdraw);
      this.waiting.set(need.id, { need, settle });
      this.emit('added', need);
      this.emit('change');
    });
  }

  /** Tells the user something. It stays, also across restarts, until dismissed; a repeat is dropped. */
  tell(told: Omit<Notice, 'id' | 'at'>): void {
    if (this.notices.some(({ desk, title }) => desk === told.desk && title === told.title)) return;
    const notice = { ...told, ...stamp() };
    this.saveNotices([...this.notices, notice].slice(-keptNotices));
    this.emit('added', asNeed(notice));
  }

  answer(id: string, given: Omit<Answer, 'approves'>): Need {
    const need = this.list().find((waiting) => waiting.id === id);
    if (!need) throw new InputError(t('Nothing with the id "{0}" is waiting any more.', id));
    const entry = this.waiting.get(id);
    if (entry) {
      const { id: choice, approves } = choiceOf(need, given.choice);
      const open = approves && need.questions?.find(({ question }) => !given.answers?.[question]);
      if (open) throw new InputError(t('This question needs an answer: {0}', open.question));
      entry.settle({ ...given, choice, approves });
    } else {
      this.saveNotices(this.notices.filter((notice) => notice.id !== id));
    }
    return need;
  }

  /** Denies all that waits, or all that holds one desk up. */
  withdraw(desk?: string): void {
    for (const { need, settle } of this.waiting.values()) {
      if (desk === undefined || (need.desk === desk && need.kind !== 'notice')) settle(withdrawn);
    }
  }

  private saveNotices(notices: Notice[]): void {
    this.notices = notices;
    this.emit('change');
    try {
      this.store.write({ notices });
    } catch (error) {
      // What the user is told may be that the disk is full.
      console.error(error);
    }
  }
}

function choiceOf({ choices }: Need, wanted: string): Choice {
  const choice =
    choices.find(({ id }) => id === wanted) ??
    choices.find(({ approves }) => wanted === (approves ? 'approve' : 'deny'));
  if (choice) return choice;
  const known = choices.map(({ id }) => id).join(', ');
  throw new InputError(t('"{0}" is not a choice here. The choices are: {1}.', wanted, known));
}

function stamp(): { id: string; at: number } {
  return { id: randomBytes(4).toString('hex'), at: Date.now() };
}
