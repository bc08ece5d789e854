import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import { isInside, shownPath } from '../../../base/paths';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Work } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';
import { findDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import { Ownership } from '../../../core/team/ownership';
import { archivesOf } from '../archive';
import { ownFilesOf } from '../keeping';
import { handoffOf } from '../../../core/team/handoff-file';
import { syncFiles, syncStore } from '../sync';
import { acts } from './doings';
import { isAsLeft, outputsStore, stampOf, type Output } from './outputs';
import { Reach } from './reach';

/** Follows what each desk writes while sync is on, and commits that and its memory. */
export class Syncer {
  private readonly reaches = new Map<Work, Reach>();
  /** Settles once all work that has ended is on record. */
  private recorded = Promise.resolve();

  constructor(private readonly office: Office) {
    const { guards, roster, lifetime } = office;
    guards.add('record', async (call, { desk }) => {
      // What a guard throws denies the call, which is not for sync to do.
      await this.follow(desk, call).catch(console.error);
      return undefined;
    });
    roster.on('event', ({ work }, event) => {
      if (work && event.type === 'tool-result' && event.isError) {
        this.reaches.get(work)?.noteFailure(event.id);
      }
    });
    roster.on('finished', ({ name }, work, { ok }) => {
      this.recorded = this.recorded
        .then(() => this.record(name, work, ok))
        .catch(console.error)
        .finally(() => this.reaches.delete(work));
    });
    lifetime.onClose(() => this.recorded);
  }

  async sync(desk: Desk): Promise<void> {
    const { folder } = this.office;
    const failures = this.office.needs.notices('sync');
    const { mode } = syncStore(folder).read();
    if (mode === 'off') {
      failures.withdraw(desk.name);
      return;
    }
    await this.recorded;
    const store = outputsStore(folder);
    const due = store.read().outputs.filter((each) => each.desk === desk.name && each.isDue);
    // A file that someone has changed since the desk left it is theirs to commit.
    const intact = due.filter(isAsLeft);
    const own = new Set([...this.memoryOf(desk), ...intact.map(({ file }) => file)]);
    const isOwn = (file: string): boolean => isInside(folder, file) && own.has(file);
    try {
      await syncFiles({ folder, cwd: desk.cwd, desk: desk.name, isOwn, push: mode === 'push' });
    } catch (error) {
      failures.tell({ key: desk.name, desk: desk.name, title: t('Sync: {0}', messageOf(error)) });
      return;
    }
    failures.withdraw(desk.name);
    const settled = new Map(due.map(({ file, stamp }) => [file, stamp]));
    this.keep((outputs) => outputs.filter(({ file, stamp }) => settled.get(file) !== stamp));
  }

  private async follow(desk: Desk, call: ToolCall): Promise<void> {
    const { folder, roster, team } = this.office;
    const { work } = roster.desk(desk.name);
    if (!work || work.isOver || !acts(call) || syncStore(folder).read().mode === 'off') return;
    let reach = this.reaches.get(work);
    if (!reach) {
      const ownership = Ownership.of(team, (each) => handoffOf(folder, each).file);
      reach = new Reach(desk.cwd, (file) => ownership.ownersOf(file).includes(desk.name));
      this.reaches.set(work, reach);
    }
    await reach.extend(call, async () => {
      await this.recorded;
      const { outputs } = outputsStore(folder).read();
      return new Set(outputs.filter(isAsLeft).map(({ file }) => file));
    });
  }

  private async record(name: string, work: Work, isDue: boolean): Promise<void> {
    const { folder, team, needs } = this.office;
    const [desk, reach] = [findDesk(team, name), this.reaches.get(work)];
    if (!desk || !reach) return;
    const { own, mixed } = await reach.result();
    const memory = this.memoryOf(desk);
    const isOutput = (file: string): boolean => isInside(folder, file) && !memory.includes(file);
    const files = new Set(own.filter(isOutput));
    this.keep((outputs) => [
      ...outputs.filter((each) => !files.has(each.file) && isAsLeft(each)),
      ...[...files].map((file) => ({ file, desk: name, stamp: stampOf(file), isDue })),
    ]);

    const left = mixed.filter(isOutput).map((file) => shownPath(folder, file));
    if (left.length === 0 || !isDue) return;
    const title = t(
      'Sync did not commit {0}, since some of the changes may not be those of {1}. Commit them yourself.',
      left.slice(0, 3).join(', ') + (left.length > 3 ? ', …' : ''),
      name,
    );
    needs.tell({ desk: name, title, action: left.join('\n') });
  }

  private keep(change: (outputs: Output[]) => Output[]): void {
    const store = outputsStore(this.office.folder);
    store.write({ outputs: change(store.read().outputs) });
  }

  /** Its handoff, lessons and archives, which are its to commit whoever changed them. */
  private memoryOf(desk: Desk): string[] {
    return ownFilesOf(this.office.folder, desk)
      .flatMap((file) => [file, ...archivesOf(file)])
      .map((file) => file.normalize());
  }
}
