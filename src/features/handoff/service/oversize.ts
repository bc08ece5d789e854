import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { messageOf, Refusal } from '../../../base/errors';
import { stateFolder } from '../../../base/state';
import { Store } from '../../../base/store';
import { watchPaths, type Watcher } from '../../../base/watch';
import { ownFilesOf } from '../keeping';
import { handoffSection, measureHandoff } from '../size';
import { distillHandoff, sortingWanted } from '../operations';
import { perform, user } from '../../../core/operation';
import { readSection } from '../../../core/team/config';
import type { Office } from '../../../core/office/office';
import { lastRecord, undoDistillation } from '../undo';
import { offerOf, receiptOf, remedyFor, type Distilled, type LongHandoff } from './offers';
import { textOf } from './rewrites';

/** The size of each handoff when the user said "Later", by its file. */
const postponedSchema = z.object({ sizes: z.record(z.string(), z.number()).default({}) });

/**
 * Handoffs that are over budget. A team that is new to Desks has many, so the first one that is
 * met raises one question about them all.
 */
export class Oversize {
  private readonly offered = new Set<string>();
  /** The files that the notice is about. */
  private readonly asked = new Set<string>();
  private watcher?: Watcher;
  private readonly postponed: Store<typeof postponedSchema>;

  constructor(private readonly office: Office) {
    const file = path.join(stateFolder(office.folder), 'handoffs-postponed.json');
    this.postponed = new Store(file, postponedSchema);
    office.on('team', () => this.review());
    office.lifetime.onClose(() => this.watcher?.dispose());
  }

  /** Distills a desk's handoff if it is too long, or offers to. */
  async seeTo(file: string): Promise<void> {
    const { budget, autoDistill } = readSection(this.office.folder, handoffSection);
    if (!measureHandoff(file, budget)?.isOver) this.forget(file);
    else if (!autoDistill) this.offer(file);
    else if (!(await this.distill(file))) this.offer(file);
  }

  /** Whether the user has been asked, now or earlier, about distilling this file. */
  offer(file: string): boolean {
    if (this.offered.has(file)) return true;
    const { budget, autoDistill } = readSection(this.office.folder, handoffSection);
    const long = this.longHandoffs(budget).filter(
      (one) =>
        !this.offered.has(one.file) && !(autoDistill && remedyFor(one.file, budget) === 'rule'),
    );
    if (!long.some((one) => one.file === file)) return false;
    const { sizes } = this.postponed.read();
    // "Later" holds until the handoff has grown by another budget.
    const due = long.filter((one) => one.characters > (sizes[one.file] ?? 0) + budget);
    if (!due.some((one) => one.file === file)) return true;
    for (const one of due) {
      this.offered.add(one.file);
      this.asked.add(one.file);
    }
    // The user may shorten them some other way.
    this.watcher?.dispose();
    this.watcher = watchPaths([...this.asked], () => this.review());
    void this.watcher.ready.then(() => this.review());
    this.review();
    return true;
  }

  private postpone(long: LongHandoff[]): void {
    const { sizes } = this.postponed.read();
    for (const { file, characters } of long) sizes[file] = characters;
    this.postponed.write({ sizes });
    this.withdraw(long);
  }

  /** A handoff that fits again is asked about afresh when it outgrows its budget. */
  private forget(file: string): void {
    this.offered.delete(file);
    const { [file]: size, ...sizes } = this.postponed.read().sizes;
    if (size !== undefined) this.postponed.write({ sizes });
  }

  private longHandoffs(budget: number): LongHandoff[] {
    const { folder, team } = this.office;
    const byFile = new Map<string, LongHandoff>();
    for (const desk of team.desks) {
      try {
        const [file] = ownFilesOf(folder, desk);
        if (file === undefined) continue;
        const size = measureHandoff(file, budget);
        if (size?.isOver) byFile.set(file, { desk: desk.name, file, ...size });
      } catch {
        // A handoff that cannot be read is reported when its own desk starts.
      }
    }
    return [...byFile.values()];
  }

  /** Keeps the notice to the handoffs that are still too long, by the budget and team of now. */
  private review(): void {
    const budget = this.budgetIfReadable();
    if (budget === undefined) return;
    const all = this.asked.size > 0 ? this.longHandoffs(budget) : [];
    const long = all.filter(({ file }) => this.asked.has(file));
    for (const file of this.asked) {
      if (long.some((one) => one.file === file)) continue;
      this.asked.delete(file);
      this.forget(file);
    }
    if (long.length === 0) this.watcher?.dispose();
    const remedies = long.map(({ file }) => remedyFor(file, budget));
    const notices = [...new Set(remedies)].map((remedy) => {
      const alike = long.filter((_, at) => remedies[at] === remedy);
      const act = (): unknown =>
        remedy === 'rule' ? this.distillAll(alike) : this.openPages(alike);
      const later = (): void => this.postpone(alike);
      return offerOf(this.office.folder, { remedy, long: alike, budget }, { act, later });
    });
    this.office.needs.notices('distill').show(notices);
  }

  private budgetIfReadable(): number | undefined {
    try {
      return readSection(this.office.folder, handoffSection).budget;
    } catch {
      // A fault in desks.json is reported when a desk needs it.
      return undefined;
    }
  }

  private withdraw(long: LongHandoff[]): void {
    for (const { file } of long) {
      this.asked.delete(file);
      this.offered.delete(file);
    }
    this.review();
  }

  /** Claude's plan costs money and is the user's to look over, so it starts from its page. */
  private openPages(long: LongHandoff[]): void {
    this.office.topics.announce(sortingWanted, { files: long.map(({ file }) => file) });
    this.postpone(long);
  }

  private async distillAll(long: LongHandoff[]): Promise<void> {
    this.withdraw(long);
    const stillLong: string[] = [];
    const distilled: Distilled[] = [];
    for (const one of long) {
      const { desk, file } = one;
      try {
        this.forget(file);
        const earlier = lastRecord(file);
        if (!(await this.distill(file))) stillLong.push(file);
        const record = lastRecord(file);
        if (record && record.before !== earlier?.before) distilled.push({ ...one, record });
      } catch (error) {
        this.office.needs.tell({ desk, title: messageOf(error) });
      }
    }
    this.showReceipt(distilled);
    for (const file of stillLong) this.offer(file);
  }

  private showReceipt(distilled: Distilled[]): void {
    const { folder, needs } = this.office;
    const acts = { undo: () => this.undoAll(distilled), dismiss: () => this.showReceipt([]) };
    needs
      .notices('distilled')
      .show(distilled.length > 0 ? [receiptOf(folder, distilled, acts)] : []);
  }

  private async undoAll(distilled: Distilled[]): Promise<void> {
    this.showReceipt([]);
    const undone: LongHandoff[] = [];
    for (const one of distilled) {
      const { desk, file, record } = one;
      try {
        if (isDeepStrictEqual(lastRecord(file), record)) await undoDistillation(file);
        // Its archive entry is gone if the user has undone it some other way.
        else if (textOf(record.archive).includes(record.entry)) {
          throw new Refusal(
            t('The handoff has changed too much to undo. What left it is in {0}.', record.archive),
          );
        }
        undone.push(one);
      } catch (error) {
        this.office.needs.tell({ desk, title: messageOf(error) });
      }
    }
    this.postpone(undone);
  }

  /** Tells whether it fits now. */
  private async distill(target: string): Promise<boolean> {
    const call = { folder: this.office.folder, caller: user };
    const { after, budget } = await perform(distillHandoff, { target }, call);
    if (after <= budget) this.forget(target);
    return after <= budget;
  }
}
