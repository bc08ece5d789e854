import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import type { Notice } from '../../../core/needs/notices';
import { messageOf } from '../../../base/errors';
import { shownPath } from '../../../base/paths';
import { stateFolder } from '../../../base/state';
import { Store } from '../../../base/store';
import { watchPaths, type Watcher } from '../../../base/watch';
import { ownFilesOf } from '../keeping';
import { handoffSection, measureHandoff } from '../size';
import { distillHandoff } from '../operations';
import { perform, user } from '../../../core/operation';
import { readSection } from '../../../core/team/config';
import type { Desk } from '../../../core/team/team';
import type { Office } from '../../../core/office/office';

interface LongHandoff {
  desk: string;
  file: string;
  characters: number;
}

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
  async seeTo(desk: Desk, file: string): Promise<void> {
    const { budget, autoDistill } = readSection(this.office.folder, handoffSection);
    if (!measureHandoff(file, budget)?.isOver) this.forget(file);
    else if (!autoDistill) this.offer(file);
    else if (!(await this.distill(file))) this.tellStillLong([{ desk: desk.name, file }]);
  }

  /** Whether the user has been asked, now or earlier, about distilling this file. */
  offer(file: string): boolean {
    if (this.offered.has(file)) return true;
    const { budget, autoDistill } = readSection(this.office.folder, handoffSection);
    const long = this.longHandoffs(budget).filter((one) => !this.offered.has(one.file));
    if (autoDistill || !long.some((one) => one.file === file)) return false;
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
    this.endNotice();
    const { sizes } = this.postponed.read();
    for (const { file, characters } of long) {
      sizes[file] = characters;
      this.offered.delete(file);
    }
    this.postponed.write({ sizes });
  }

  /** A handoff that fits again is asked about afresh when it outgrows its budget. */
  private forget(file: string): void {
    this.offered.delete(file);
    this.office.needs
      .notices('handoff-still-long')
      .withdraw((files) => files.split('\n').includes(file));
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
    const budget = this.asked.size > 0 ? this.budgetIfReadable() : undefined;
    if (budget === undefined) return;
    const long = this.longHandoffs(budget).filter(({ file }) => this.asked.has(file));
    for (const file of this.asked) {
      if (long.some((one) => one.file === file)) continue;
      this.asked.delete(file);
      this.forget(file);
    }
    if (long.length === 0) this.endNotice();
    else this.office.needs.notices('distill').show([this.noticeOf(long, budget)]);
  }

  private budgetIfReadable(): number | undefined {
    try {
      return readSection(this.office.folder, handoffSection).budget;
    } catch {
      // A fault in desks.json is reported when a desk needs it.
      return undefined;
    }
  }

  private endNotice(): void {
    this.asked.clear();
    this.watcher?.dispose();
    this.office.needs.notices('distill').show([]);
  }

  private noticeOf(long: LongHandoff[], budget: number): Notice {
    const { folder } = this.office;
    const only = long.length === 1 ? long[0] : undefined;
    const title = only
      ? t(
          'The handoff of {0} has {1} characters, and its budget is {2}. Distill it? Nothing is lost, and it can be undone.',
          only.desk,
          only.characters.toLocaleString(),
          budget.toLocaleString(),
        )
      : t(
          '{0} handoffs are over their budget of {1} characters. Distill them? Nothing is lost, and it can be undone.',
          long.length,
          budget.toLocaleString(),
        );
    const files = long.map(({ file }) => shownPath(folder, file));
    const meanwhile = t(
      'If a handoff is too long to load whole, its desk gets only part of it, prohibitions and open items first.',
    );
    return {
      key: 'over-budget',
      desk: only?.desk ?? '',
      title,
      action: files.join('\n'),
      facts: [{ label: t('Until then'), text: meanwhile }],
      tool: 'handoff',
      input: { files },
      choices: [
        { id: 'distill', label: t('Distill'), approves: true, act: () => this.distillAll(long) },
        { id: 'later', label: t('Later'), approves: false, act: () => this.postpone(long) },
      ],
    };
  }

  private async distillAll(long: LongHandoff[]): Promise<void> {
    this.endNotice();
    const stillLong: LongHandoff[] = [];
    for (const one of long) {
      try {
        if (!(await this.distill(one.file))) stillLong.push(one);
      } catch (error) {
        this.office.needs.tell({ desk: one.desk, title: messageOf(error) });
      }
    }
    if (stillLong.length > 0) this.tellStillLong(stillLong);
  }

  /** Tells whether it fits now. */
  private async distill(target: string): Promise<boolean> {
    const call = { folder: this.office.folder, caller: user };
    const { after, budget } = await perform(distillHandoff, { target }, call);
    if (after <= budget) this.forget(target);
    return after <= budget;
  }

  private tellStillLong(long: Pick<LongHandoff, 'desk' | 'file'>[]): void {
    const desks = long.map(({ desk }) => desk);
    const title = t(
      'The prohibitions, open items and lessons of {0} are over its budget by themselves.',
      desks.join(', '),
    );
    const key = long.map(({ file }) => file).join('\n');
    const desk = desks.length === 1 ? desks.join() : '';
    this.office.needs.notices('handoff-still-long').tell({ key, desk, title });
  }
}
