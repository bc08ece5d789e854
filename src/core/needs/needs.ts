import { EventEmitter } from 'node:events';
import { t } from '@vscode/l10n';
import { InputError, messageOf } from '../../base/errors';
import { WriteQueue } from '../../base/write-queue';
import { lastingStore } from './lasting';
import { byPrecedence, stamp, type Answer, type Choice, type Need } from './need';
import { NoticeStore, type Told } from './notice-store';
import { Notices } from './notices';

const withdrawn: Answer = { choice: 'withdrawn', approves: false };

/** The questions and notices that wait while no office runs. */
export function storedNotices(state: string): Need[] {
  const { needs } = lastingStore(state).read();
  return [...needs, ...new NoticeStore(state).list()].sort(byPrecedence);
}

/** A need that its asker can still change. */
export interface OpenNeed {
  id: string;
  answer: Promise<Answer>;
  update(change: Partial<Pick<Need, 'facts' | 'choices'>>): void;
}

interface Waiting {
  need: Need;
  settle: (answer: Answer) => void;
  sideChoices?: SideChoices;
}

/** By id, what to do for the choices that leave a need waiting, such as asking for advice. */
type SideChoices = ReadonlyMap<string, () => void>;

/** The one list of what waits for the user. */
export class Needs extends EventEmitter<{ change: []; added: [Need] }> {
  /** Takes the keys out of a notice. What asks for approval is shown as it is. */
  mask = <Words>(words: Words): Words => words;

  private readonly waiting = new Map<string, Waiting>();
  private readonly groups = new Map<string, Notices>();
  private readonly store: NoticeStore;
  private readonly writes = new WriteQueue();
  private readonly copy: ReturnType<typeof lastingStore>;
  private copied: string;

  constructor(state: string) {
    super();
    this.store = new NoticeStore(state);
    this.copy = lastingStore(state);
    this.copied = JSON.stringify(this.copy.read().needs);
  }

  list(): Need[] {
    const asked = [...this.waiting.values()].map(({ need }) => need);
    const shown = [...this.groups.values()].flatMap(({ waiting }) => waiting);
    return [...asked, ...shown, ...this.store.list()].sort(byPrecedence);
  }

  /** The notices of one group, such as `budget`. The name is stored with them. */
  notices(group: string): Notices {
    const notices =
      this.groups.get(group) ??
      new Notices(group, this.store, {
        added: (need) => this.emit('added', need),
        mask: (words) => this.mask(words),
        changed: () => {
          this.copyLasting();
          this.emit('change');
        },
      });
    this.groups.set(group, notices);
    return notices;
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
    return this.open(request, signal).answer;
  }

  /** As `ask`, for an asker that has more to say while it waits. */
  open(
    request: Omit<Need, 'id' | 'at'>,
    signal?: AbortSignal,
    sideChoices?: SideChoices,
  ): OpenNeed {
    const need = { ...(request.kind === 'notice' ? this.mask(request) : request), ...stamp() };
    const answer = new Promise<Answer>((resolve) => {
      if (signal?.aborted) return resolve(withdrawn);
      const withdraw = (): void => settle(withdrawn);
      const settle = (given: Answer): void => {
        signal?.removeEventListener('abort', withdraw);
        this.waiting.delete(need.id);
        resolve(given);
        this.emit('change');
      };
      signal?.addEventListener('abort', withdraw);
      this.waiting.set(need.id, { need, settle, sideChoices });
      this.emit('added', need);
      this.emit('change');
    });
    const update: OpenNeed['update'] = (change) => {
      const waiting = this.waiting.get(need.id);
      if (!waiting) return;
      waiting.need = { ...waiting.need, ...change };
      this.emit('change');
    };
    return { id: need.id, answer, update };
  }

  /** Tells of something that nothing can take back, such as an error. The same words stand once. */
  tell(told: Told): void {
    this.notices('').tell({ ...told, key: '' });
  }

  answer(id: string, given: Omit<Answer, 'approves'>): Need {
    const need = this.list().find((waiting) => waiting.id === id);
    if (!need) {
      throw new InputError(
        t(
          'Your answer was not used. The request ({0}) is not waiting any more, and may have been answered elsewhere.',
          id,
        ),
      );
    }
    if (this.store.remove((told) => told.id === id)) {
      this.emit('change');
      return need;
    }
    const { id: choice, approves } = choiceOf(need, given.choice);
    const open =
      approves && need.questions?.find(({ question }) => !given.answers?.[question]?.trim());
    if (open) throw new InputError(t('This question needs an answer: {0}', open.question));
    const waiting = this.waiting.get(id);
    const aside = waiting?.sideChoices?.get(choice);
    if (aside) aside();
    else waiting?.settle({ ...given, choice, approves });
    [...this.groups.values()]
      .find((group) => group.waiting.includes(need))
      ?.answer(id, choice, given.reason, given.answers)
      .catch((error: unknown) => this.tell({ desk: need.desk, title: messageOf(error) }));
    return need;
  }

  /** What was told of a desk goes to the one that takes its place. */
  passOn(desk: string, successor: string): void {
    this.store.passOn(desk, successor);
    this.emit('change');
  }

  /** Tries once more to store the notices that the disk did not take. */
  flush(): void {
    this.store.flush();
    this.writes.flush();
  }

  /** Denies all that waits, or all that holds one desk up. */
  withdraw(desk?: string): void {
    for (const { need, settle } of this.waiting.values()) {
      if (desk === undefined || (need.desk === desk && need.kind !== 'notice')) settle(withdrawn);
    }
  }

  private copyLasting(): void {
    const needs = [...this.groups.values()].flatMap(({ lasting }) => lasting);
    const text = JSON.stringify(needs);
    if (text !== this.copied) this.writes.add(() => this.copy.write({ needs }), this.copy);
    this.copied = text;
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
