import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { messageOf } from '../../../base/errors';
import { repositoryRoot } from '../../../base/git';
import { isInside, shortHash, shownPath } from '../../../base/paths';
import { Store } from '../../../base/store';
import type { Turns } from '../../../base/turns';
import type { Outcome, Work } from '../../../core/desk/work';
import type { Notices } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { findDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import { changesIn } from '../../changes';
import { acts } from '../../handoff';
import { liveBoardOf, ticketIdIn } from '../../queue';
import { syncFiles } from '../commit';
import { openRepository } from '../git';
import { outputsOf, type UnsyncedStep } from '../outputs';
import { syncStore } from '../setting';
import { memoryOf } from '../shared-files';
import { EarlierOutputs } from './earlier-outputs';

const unsyncedSchema = z.object({
  id: z.string(),
  desk: z.string(),
  ticket: z.string().optional(),
  /** `begun` also stands for cut off. What was `stopped` is committed only if a desk takes it up. */
  state: z.enum(['begun', 'ended', 'stopped']),
});
type Unsynced = z.output<typeof unsyncedSchema>;

const storeSchema = z.object({ work: z.array(unsyncedSchema).default([]) });

/** Commits the changes of a desk's work, and its memory. It is told of work before that acts. */
export class Syncer {
  private readonly store: Store<typeof storeSchema>;
  private readonly notices: Notices;
  /** The ids of the unsynced work that is not over. */
  private readonly open = new Set<string>();
  private underWay = 0;

  constructor(
    private readonly office: Office,
    private readonly turns: Turns,
    /** Has the team's own repository pushed. */
    private readonly share: () => void,
  ) {
    const { guards, roster, lifetime, needs, state } = office;
    this.store = new Store(path.join(state, 'unsynced-work.json'), storeSchema);
    this.notices = needs.notices('sync');
    guards.add('record', (call, { desk, work }) => {
      if (work && !work.isOver && acts(call)) this.noteBegun(desk.name, work);
      return undefined;
    });
    roster.on('finished', ({ name }, work, outcome) => this.noteEnded(name, work, outcome));
    lifetime.stayWhile(() => this.underWay > 0);
    // The last office may have been killed before it could sync.
    setImmediate(() => {
      const owed = new Set(this.store.read().work.map(({ desk }) => desk));
      for (const desk of office.team.desks) if (owed.has(desk.name)) void this.sync(desk);
    });
  }

  /** What goes wrong becomes a notice. */
  sync(desk: Desk): Promise<void> {
    const { name } = desk;
    this.underWay++;
    return this.turns
      .take(() => this.commit(desk))
      .catch((error: unknown) =>
        this.notices.tell({ key: name, desk: name, title: t('Sync: {0}', messageOf(error)) }),
      )
      .catch(console.error)
      .finally(() => this.underWay--);
  }

  private noteBegun(desk: string, { id, message }: Work): void {
    if (this.open.has(id) || syncStore(this.office.folder).read().mode === 'off') return;
    const ticket = ticketIdIn(message.subject);
    this.keep((all) => [
      ...all.filter((one) => one.id !== id),
      { id, desk, ticket, state: 'begun' },
    ]);
    this.open.add(id);
  }

  private noteEnded(name: string, { id, message }: Work, outcome: Outcome): void {
    const wasOpen = this.open.delete(id);
    const ticket = ticketIdIn(message.subject);
    const mark = (state: Unsynced['state'], fits: (work: Unsynced) => boolean): void =>
      this.keep((all) => all.map((one) => (fits(one) ? { ...one, state } : one)));
    const desk = findDesk(this.office.team, name);
    if (outcome.ok) {
      // It has taken up whatever its earlier tries at the ticket left.
      mark(
        'ended',
        (one) => one.id === id || (one.desk === name && !!ticket && one.ticket === ticket),
      );
    } else if (wasOpen && outcome.cause === 'stopped') {
      mark('stopped', (one) => one.id === id);
    } else if (wasOpen && desk) {
      void this.sync(desk);
    }
  }

  private async commit(desk: Desk): Promise<void> {
    const { folder, lifetime } = this.office;
    if (lifetime.isClosing) return;
    const { mode } = syncStore(folder).read();
    if (mode === 'off') {
      this.keep(() => []);
      this.notices.withdraw(desk.name);
      return;
    }
    const unsynced = this.store.read().work;
    const over = unsynced.filter((work) => work.desk === desk.name && !this.open.has(work.id));
    const due = new Set(over.filter((work) => this.isDue(work)).map(({ id }) => id));
    const { tracker } = changesIn(this.office);
    await tracker.catchUp();
    const steps = unsynced.flatMap(({ id: work }) =>
      tracker.journal
        .find({ work })
        .flatMap(({ id }) => tracker.journal.stepsOf(id))
        .filter((step) => !path.isAbsolute(step.path))
        .map((step): UnsyncedStep => ({ ...step, work, isDue: due.has(work) })),
    );
    const { own, mixed, unfinished } = await outputsOf(
      steps,
      await openRepository(desk.cwd),
      tracker,
    );
    const memory = memoryOf(folder, desk);
    this.tellOfMixed(
      desk.name,
      mixed.filter((file) => !memory.includes(file)),
    );

    const earlier = new EarlierOutputs(this.office.state);
    const wanted = new Set([...memory, ...own, ...earlier.of(desk.name)]);
    const isOwn = (file: string): boolean => isInside(folder, file) && wanted.has(file);
    const isOwnRepository = repositoryRoot(desk.cwd) !== repositoryRoot(folder);
    const push = mode === 'push' && isOwnRepository;
    await syncFiles({ folder, cwd: desk.cwd, desk: desk.name, isOwn, push });
    if (mode === 'push') this.share();
    this.notices.withdraw(desk.name);
    earlier.forget(desk.name);
    const settled = new Set(over.map(({ id }) => id).filter((id) => !unfinished.has(id)));
    this.keep((all) => all.filter(({ id }) => !settled.has(id) || this.open.has(id)));
  }

  /** A ticket that was cut off, and is still in hand, will be taken up again. */
  private isDue({ state, ticket }: Unsynced): boolean {
    const status = ticket && liveBoardOf(this.office).lookUp(ticket)[0]?.status;
    return state === 'ended' || status === 'done' || (state === 'begun' && status !== 'doing');
  }

  private tellOfMixed(desk: string, files: string[]): void {
    const left = files.map((file) => shownPath(this.office.folder, file));
    if (left.length === 0) return;
    const title = t(
      'Sync did not commit {0}, since some of the changes may not be those of {1}. Commit them yourself.',
      left.slice(0, 3).join(', ') + (left.length > 3 ? ', …' : ''),
      desk,
    );
    const action = left.join('\n');
    this.notices.tell({ key: `left:${shortHash(action)}`, desk, title, action });
  }

  /** A full disk must not stop a desk's call, or the end of its work. */
  private keep(change: (all: Unsynced[]) => Unsynced[]): void {
    try {
      const before = this.store.read().work;
      const work = change(before);
      if (before.length + work.length > 0) this.store.write({ work });
    } catch (error) {
      console.error(error);
    }
  }
}
