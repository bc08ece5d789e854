import { EventEmitter } from 'node:events';
import path from 'node:path';
import { realPath } from '../../../base/paths';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Work } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';
import { holds } from '../attribution';
import { byPath, type Change, type Heading } from '../change';
import type { ChangeFilter } from '../journal';
import { changesTopic } from '../operations';
import { Tracker } from '../tracker';
import { newChangeId } from '../undo';
import { isSame, lacksCopy } from '../version';

interface ChangesEvents {
  /** Its work is over, and all that it did is recorded. An undo and a desk in a terminal have no work. */
  ended: [change: Change, work: Work | undefined];
}

/** What the other features of an office can ask about changes, and tell about them. */
export class Changes extends EventEmitter<ChangesEvents> {
  readonly tracker: Tracker;

  /** The real paths that a command or an MCP tool is known to write or remove. The gate reads them. */
  commandWrites: (call: ToolCall, desk: string) => string[] = () => [];

  /** Reopens a ticket with a comment on a change. Gives `false` if it is gone, or under way. */
  reopenTicket?: (ticket: string, change: Change, comment: string) => Promise<boolean>;

  /** Called once an undo, or the undo of one, has changed a ticket's files. */
  afterUndo?: (ticket: string) => Promise<void>;

  private readonly headings = new WeakMap<Work, Heading>();

  constructor(private readonly office: Office) {
    super();
    this.tracker = new Tracker(office.folder, office.state);
  }

  /** Newest first, and up to this moment. */
  async list(filter?: ChangeFilter): Promise<Change[]> {
    await this.tracker.catchUp();
    return this.tracker.journal.changes(filter);
  }

  /** What a piece of work has changed up to this moment, if anything. */
  async of(work: Work): Promise<Change | undefined> {
    return (await this.list({ work: work.id }))[0];
  }

  /** Puts what `task` does in `folder`, such as a ticket's check, in the change of a desk's work. */
  during<T>(by: { desk: string; work: Work; folder: string }, task: () => Promise<T>): Promise<T> {
    const change = this.headingOf(by.desk, by.work);
    const roots = this.rootsFor(by.folder);
    return this.tracker.during({ change, roots, paths: [], isExact: false }, task);
  }

  /** Puts Desks' own write to a file, such as a job's output, in the change of a desk's work. */
  duringWrite<T>(
    by: { desk: string; work: Work },
    file: string,
    write: () => Promise<T>,
  ): Promise<T> {
    const change = this.headingOf(by.desk, by.work);
    const where = { roots: [this.office.folder], paths: [realPath(file)], isExact: true };
    return this.tracker.during({ change, ...where, isByOffice: true }, write);
  }

  /** Puts what `task` does to these real paths of the team's folder in the change of a ticket. */
  duringMerge<T>(
    { ticket, desk }: { ticket: string; desk: string },
    paths: string[],
    task: () => Promise<T>,
  ): Promise<T> {
    const { tracker, office } = this;
    const subject = `ticket:${ticket}`;
    const live = office.roster.all().find(({ work }) => work?.message.subject === subject);
    const change = (live?.work && this.headingOf(live.name, live.work)) ??
      tracker.journal.find({ ticket })[0] ?? { id: newChangeId(), at: Date.now(), desk, subject };
    return tracker.during({ change, roots: [office.folder], paths, isExact: true }, task);
  }

  /** For a desk that was renamed or deleted. See `Journal.passOn`. */
  async passOn(from: string, to: string, keyOf: (conversation: string) => string): Promise<void> {
    const { tracker, office } = this;
    await tracker.catchUp();
    tracker.journal.passOn(from, to, keyOf);
    const [latest] = tracker.journal.find({ desk: to });
    if (latest) office.topics.announce(changesTopic, { id: latest.id });
  }

  /** Forgets what a ticket did in a working folder, once that is merged or thrown away. */
  async forgetIn(ticket: string, folder: string): Promise<void> {
    const { tracker, office } = this;
    await tracker.catchUp();
    for (const { id } of tracker.journal.find({ ticket })) {
      tracker.journal.dropBelow(id, folder);
      office.topics.announce(changesTopic, { id });
    }
  }

  /**
   * What undo could not bring back, at or below these real paths of a working folder: files that have
   * no copy, and git's own history. It says nothing of paths that lie elsewhere.
   */
  async uncoveredAt(paths: readonly string[], folder = this.office.folder): Promise<string[]> {
    const uncovered = new Set<string>();
    for (const root of this.rootsFor(folder)) {
      const inside = paths.filter((file) => holds(root, file));
      if (inside.length > 0) await this.tracker.look(root, inside);
      const snapshot = this.tracker.snapshotOf(root);
      for (const place of inside) {
        if (place.slice(root.length).split(path.sep).includes('.git')) uncovered.add(place);
        for (const [file, seen] of [
          [place, snapshot.at(place)] as const,
          ...snapshot.below(place),
        ]) {
          const isSkipped = seen?.skipped !== undefined && seen.skipped !== 'rebuilt';
          if (isSkipped || lacksCopy(seen?.version)) uncovered.add(file);
        }
      }
    }
    return [...uncovered];
  }

  /** Whether a desk's work, and nobody's since, made these real paths what they are now. */
  async areAllBy(desk: string, files: readonly string[], folder: string): Promise<boolean> {
    const { tracker } = this;
    const roots = this.rootsFor(folder);
    await tracker.catchUp();
    await Promise.all(
      roots.map((root) =>
        tracker.look(
          root,
          files.filter((file) => holds(root, file)),
        ),
      ),
    );
    const steps = byPath(
      tracker.journal.find({ desk }).flatMap(({ id }) => tracker.journal.stepsOf(id)),
    );
    return files.every((file) => {
      const root = roots.find((one) => holds(one, file));
      const last = steps.get(tracker.journal.pathOf(file))?.at(-1);
      return (
        root &&
        last &&
        !last.isUncertain &&
        isSame(last.after, tracker.snapshotOf(root).at(file)?.version)
      );
    });
  }

  /** The real paths that a call is known to write or remove. */
  writesOf(call: ToolCall, desk: string): string[] {
    if (call.kind !== 'write') return this.commandWrites(call, desk);
    return call.paths.map((file) => realPath(path.resolve(call.cwd, file)));
  }

  /** The folders that are followed for work in `folder`. It can always reach the team's. */
  rootsFor(folder: string): string[] {
    const [team, working] = [this.office.folder, realPath(folder)];
    return holds(team, working) || holds(working, team) ? [team] : [team, working];
  }

  /** Work that is taken up again after a restart goes on with the change that it had. */
  headingOf(desk: string, work: Work): Heading {
    let heading = this.headings.get(work);
    if (!heading) {
      const { id, conversation, message } = work;
      const whose = { desk, subject: message.subject, conversation, work: id };
      const [begun] = message.workId ? this.tracker.journal.find({ work: id }) : [];
      heading = begun ?? { id: newChangeId(), at: Date.now(), ...whose };
      this.headings.set(work, heading);
    }
    return heading;
  }

  /** Tells the listeners that a change is complete, unless it came to nothing. */
  announce({ id }: Pick<Heading, 'id'>, work?: Work): void {
    const [change] = this.tracker.journal.changes({ ids: [id] });
    if (!change) return;
    this.office.topics.announce(changesTopic, { id });
    this.emit('ended', change, work);
  }
}
