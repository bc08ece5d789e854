import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { Store } from '../../base/store';
import { WriteQueue } from '../../base/write-queue';
import { stamp, type Choice, type Need } from './need';

const storedSchema = z.object({
  id: z.string(),
  at: z.number(),
  group: z.string().default(''),
  key: z.string().default(''),
  desk: z.string(),
  title: z.string(),
  action: z.string().optional(),
  subject: z.string().optional(),
});
const fileSchema = z.object({ notices: z.array(storedSchema).default([]) });

type Stored = z.output<typeof storedSchema>;
export type Told = Pick<Need, 'desk' | 'title' | 'action' | 'subject'>;

const keptNotices = 100;

export function dismissal(): Choice {
  return { id: 'dismiss', label: t('Dismiss'), approves: false, isOneOff: true };
}

/** The notices that outlast an office. */
export class NoticeStore {
  private readonly store: Store<typeof fileSchema>;
  private readonly writes = new WriteQueue();
  private notices: Stored[];

  constructor(state: string) {
    this.store = new Store(path.join(state, 'notices.json'), fileSchema);
    this.notices = this.store.read().notices;
  }

  list(): Need[] {
    return this.notices.map(asNeed);
  }

  /** Gives `undefined` if it already says the same. With no key, its words are the matter. */
  put(told: Omit<Stored, 'id' | 'at'>): Need | undefined {
    const isSameWords = ({ desk, title, action }: Stored): boolean =>
      desk === told.desk && title === told.title && action === told.action;
    const earlier = this.notices.find(
      (each) => each.group === told.group && (told.key ? each.key === told.key : isSameWords(each)),
    );
    if (earlier && isSameWords(earlier)) return undefined;
    const notice = { ...told, ...stamp() };
    this.save([...this.notices.filter((each) => each !== earlier), notice].slice(-keptNotices));
    return asNeed(notice);
  }

  /** Tells whether there was any to remove. */
  remove(isGone: (notice: Stored) => boolean): boolean {
    const left = this.notices.filter((notice) => !isGone(notice));
    if (left.length === this.notices.length) return false;
    this.save(left);
    return true;
  }

  passOn(desk: string, successor: string): void {
    this.save(this.notices.map((one) => (one.desk === desk ? { ...one, desk: successor } : one)));
  }

  flush(): void {
    this.writes.flush();
  }

  /** What the user is told may be that the disk is full. */
  private save(notices: Stored[]): void {
    this.notices = notices;
    this.writes.add(() => this.store.write({ notices }), this.store);
  }
}

function asNeed({ id, at, desk, title, action }: Stored): Need {
  const words = { desk, title, ...(action === undefined ? {} : { action }) };
  return { id, at, ...words, kind: 'notice', tool: '', input: {}, choices: [dismissal()] };
}
