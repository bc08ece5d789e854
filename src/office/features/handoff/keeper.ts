import { statSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type { SessionEvent } from '../../../claude/events';
import type { LiveDesk } from '../../../desk/desk';
import type { Message, Work } from '../../../desk/work';
import { messageOf } from '../../../files/errors';
import { isInside, realPath } from '../../../files/paths';
import { UnsavedError } from '../../../files/unsaved';
import { commandOf } from '../../../gate/call';
import { commandEffects } from '../../../gate/command';
import { Ownership } from '../../../gate/ownership';
import { OwnRules } from '../../../gate/rules/own';
import { archivesOf } from '../../../handoff/archive';
import { ownFilesOf, refreshDate } from '../../../handoff/keeping';
import { handoffOf } from '../../../handoff/locate';
import { syncFiles, syncStore } from '../../../handoff/sync';
import { BrokenConfig } from '../../../team/config';
import { findDesk } from '../../../team/names';
import type { Desk } from '../../../team/team';
import type { Office } from '../../office';
import type { Oversize } from './oversize';

/** What a desk has done in one piece of work. */
interface Doings {
  since: number;
  /** When its handoff had last changed as the work began. */
  handoffTime: number | undefined;
  hasUpdated: boolean;
  /** Its Write and Edit calls, by id. One that failed is dropped. */
  writes: Map<string, string>;
  /** Its shell commands, which may write files too. */
  commands: string[];
}

const reminder: Message = {
  from: 'office',
  kind: 'chore',
  priority: -1,
  text: 'Update your handoff.',
  gist: { occasion: 'handoff' },
  note: '[Desks] The work above is over, and your answer has been delivered. Call `update_handoff` once with what is done, what is still open, and any new prohibition or lesson. If nothing is worth remembering, say so in a word. Do nothing else.',
};
/** File systems round the times of changes. */
const clockSlackMs = 2000;

/** What follows a piece of work: a turn to update the handoff, then its date, its size and its sync. */
export class Keeper {
  private readonly doings = new WeakMap<Work, Doings>();
  /** By desk, the work whose files are not committed yet. */
  private readonly unsynced = new Map<string, Doings[]>();
  private tending = Promise.resolve();
  private underWay = 0;

  constructor(
    private readonly office: Office,
    private readonly oversize: Oversize,
  ) {
    office.roster.on('event', (live, event) => this.observe(live, event));
    office.roster.on('finished', (live, work, outcome) => {
      if (outcome.ok) this.finish(live, work);
    });
    office.lifetime.stayWhile(() => this.underWay > 0);
  }

  noteUpdate({ name }: Desk): void {
    const { work } = this.office.roster.desk(name);
    const doings = work && this.doings.get(work);
    if (doings) doings.hasUpdated = true;
  }

  private observe({ work, name }: LiveDesk, event: SessionEvent): void {
    const desk = event.type === 'text-delta' ? undefined : findDesk(this.office.team, name);
    if (!work || !desk) return;
    const doings = this.doings.get(work) ?? {
      since: Date.now() - clockSlackMs,
      handoffTime: this.handoffTime(desk),
      hasUpdated: false,
      writes: new Map<string, string>(),
      commands: [],
    };
    this.doings.set(work, doings);
    if (event.type === 'tool-result' && event.isError) doings.writes.delete(event.id);
    if (event.type !== 'tool-call') return;
    if (event.tool === 'Bash') doings.commands.push(commandOf(event.input) ?? '');
    if (!/^(?:Write|(?:Notebook)?Edit)$/.test(event.tool)) return;
    const file = event.input.file_path ?? event.input.notebook_path;
    if (typeof file === 'string') doings.writes.set(event.id, path.resolve(desk.cwd, file));
  }

  private finish(live: LiveDesk, work: Work): void {
    const [desk, doings] = [findDesk(this.office.team, live.name), this.doings.get(work)];
    if (!desk || !doings || this.office.lifetime.isClosing) return;
    this.unsynced.set(desk.name, [...(this.unsynced.get(desk.name) ?? []), doings]);
    const hasChanged = this.handoffTime(desk) !== doings.handoffTime;
    const isOwed = !hasChanged && !doings.hasUpdated && isPieceOfWork(work.message, doings);
    if (isOwed && live.status.state !== 'paused') {
      const { subject } = work.message;
      const { outcome } = live.deliver({ ...reminder, subject, conversation: work.conversation });
      // If the reminder succeeds, it comes through here itself. If not, the work still counts.
      void outcome.then((end) => {
        if (!end.ok && end.cause === 'failed') this.tend(desk, false);
      });
    } else this.tend(desk, hasChanged && doings.writes.size > 0);
  }

  /** One at a time, since git locks the repository; and never in a desk's way. */
  private tend(desk: Desk, needsDate: boolean): void {
    const attempt = (step: () => Promise<void>): Promise<void> =>
      step().catch((error: unknown) => this.report(desk, error));
    this.underWay++;
    this.tending = this.tending.then(async () => {
      await attempt(() => this.tidy(desk, needsDate));
      await attempt(() => this.sync(desk));
      this.underWay--;
    });
  }

  private async tidy(desk: Desk, needsDate: boolean): Promise<void> {
    const [file] = ownFilesOf(this.office.folder, desk);
    if (file === undefined) return;
    if (needsDate) await refreshDate(file);
    await this.oversize.seeTo(desk, file);
  }

  private async sync(desk: Desk): Promise<void> {
    const { folder, team } = this.office;
    const { mode } = syncStore(folder).read();
    const work = this.unsynced.get(desk.name) ?? [];
    if (mode !== 'off') {
      const memory = ownFilesOf(folder, desk).flatMap((file) => [file, ...archivesOf(file)]);
      const written = work.flatMap(({ writes }) =>
        [...writes.values()].map((file) => realPath(file)),
      );
      const since = Math.min(...work.map((each) => each.since));
      // A command may have been denied, so its files count only if they did change.
      const made = work
        .flatMap(({ commands }) => commands.flatMap((command) => filesWrittenBy(command, desk.cwd)))
        .filter((file) => (changedAt(file) ?? 0) >= since)
        .map((file) => realPath(file));
      const named = new Set([...memory, ...written, ...made].map((file) => file.normalize()));
      const ownership = new Ownership(
        team.desks.map((each) => ({
          ...each,
          writes: each.desk.writes ?? [],
          handoff: handoffOf(folder, each).file,
        })),
      );
      // In its own folders, what was already lying there uncommitted is not its output.
      const isOutput = (file: string): boolean =>
        ownership.ownersOf(file).includes(desk.name) &&
        (changedAt(file) ?? changedAt(path.dirname(file)) ?? since) >= since;
      const isOwn = (file: string): boolean =>
        isInside(folder, file) && (named.has(file.normalize()) || isOutput(file));
      await syncFiles({ cwd: desk.cwd, desk: desk.name, isOwn, push: mode === 'push' }).catch(
        (error: unknown) => {
          throw new Error(t('Sync: {0}', messageOf(error)));
        },
      );
    }
    this.unsynced.set(desk.name, this.unsynced.get(desk.name)?.slice(work.length) ?? []);
  }

  private report({ name }: Desk, error: unknown): void {
    // The next piece of work tries again, and by then the user will have saved.
    if (error instanceof UnsavedError || error instanceof BrokenConfig) return;
    this.office.needs.tell({ desk: name, title: messageOf(error) });
  }

  private handoffTime(desk: Desk): number | undefined {
    return changedAt(handoffOf(this.office.folder, desk).file);
  }
}

/** A question that changed no file leaves nothing to remember. A job has caps of its own. */
function isPieceOfWork({ kind, from, text, isAside }: Message, { writes }: Doings): boolean {
  if (kind === 'chore' || isAside) return false;
  const isQuestion = kind === 'question' || (from !== 'office' && /[?？]$/.test(text.trimEnd()));
  return writes.size > 0 || !isQuestion;
}

function filesWrittenBy(command: string, cwd: string): string[] {
  try {
    const { touches } = commandEffects(command, { cwd, env: process.env, rules: new OwnRules() });
    return touches.flatMap(({ how, path: file }) => (how === 'write' && file ? [file] : []));
  } catch {
    // The gate could not read it either, so it did not run.
    return [];
  }
}

function changedAt(file: string): number | undefined {
  try {
    return statSync(file).mtimeMs;
  } catch {
    return undefined;
  }
}
