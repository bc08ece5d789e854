import { rmSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import { Log } from '../../base/log';
import {
  changeOf,
  headingSchema,
  stepSchema,
  type Change,
  type Heading,
  type PastStep,
  type Step,
} from './change';

export const filterSchema = z
  .object({
    ids: z.array(z.string()),
    desk: z.string(),
    ticket: z.string(),
    job: z.string(),
    work: z.string(),
    /** One of the desk's conversations. */
    conversation: z.string(),
    /** In milliseconds since 1970. */
    since: z.number(),
  })
  .partial();

export type ChangeFilter = z.output<typeof filterSchema>;

const recordSchema = z.object({ steps: z.array(stepSchema) });

function journalFolder(state: string): string {
  return path.join(state, 'changes', 'journal');
}

/** The changes of one team, as they stood when it was made. Any process may read; the office writes. */
export class Journal {
  private readonly index: Log<typeof headingSchema>;
  /** Oldest first. */
  private readonly headings = new Map<string, Heading>();
  private readonly undos = new Map<string, Heading[]>();

  constructor(
    /** The team's folder. */
    readonly folder: string,
    private readonly state: string,
  ) {
    this.index = new Log(path.join(journalFolder(state), 'index.jsonl'), headingSchema);
    for (const heading of this.index.read()) this.know(heading);
  }

  /** Newest first. */
  find({ ids, desk, ticket, job, work, conversation, since = 0 }: ChangeFilter = {}): Heading[] {
    const fits = (heading: Heading): boolean =>
      heading.at >= since &&
      (ids === undefined || ids.includes(heading.id)) &&
      (desk === undefined || heading.desk === desk) &&
      (ticket === undefined || heading.subject === `ticket:${ticket}`) &&
      (job === undefined || heading.subject === `job:${job}`) &&
      (work === undefined || heading.work === work) &&
      (conversation === undefined || heading.conversation === conversation);
    return [...this.headings.values()].filter(fits).reverse();
  }

  /** Newest first. Work that left the files as it found them has no change. */
  changes(filter?: ChangeFilter): Change[] {
    return this.find(filter)
      .map((heading) => {
        const steps = this.stepsOf(heading.id);
        // An undo that only put an earlier version beside a file has left nothing to redo.
        const undone = new Set(steps.flatMap((step) => (step.isUndone ? step.path : [])));
        const undo = this.undos
          .get(heading.id)
          ?.findLast(({ id }) =>
            this.stepsOf(id).some((step) => !step.isUndone && undone.has(step.path)),
          );
        return {
          ...changeOf(heading, steps),
          ...(undo && { undoneBy: undo.id }),
        };
      })
      .filter(({ files }) => files.length > 0);
  }

  require(id: string): Heading {
    const heading = this.headings.get(id.trim().toLowerCase());
    if (heading) return heading;
    throw new InputError(t('There is no change "{0}". "desks changes" lists them.', id));
  }

  /** A step is undone if a later undo took its path back, and was not itself undone. */
  stepsOf(id: string, asOf = Infinity): PastStep[] {
    const undoneAt = new Map<string, number>();
    for (const undo of this.undos.get(id) ?? []) {
      if (undo.at >= asOf) continue;
      for (const { path: file, at, isUndone } of this.stepsOf(undo.id, asOf)) {
        if (!isUndone) undoneAt.set(file, at);
      }
    }
    return [...this.logOf(id).read()]
      .flatMap(({ steps }) => steps)
      .map((step) => ({ ...step, isUndone: step.at < (undoneAt.get(step.path) ?? 0) }));
  }

  /** Whether other steps of a change are undone now than were at that time. */
  isUndoneOrRedoneSince(id: string, time: number): boolean {
    if (!this.undos.has(id)) return false;
    const then = this.stepsOf(id, time);
    return this.stepsOf(id).some(({ isUndone }, at) => isUndone !== then[at]?.isUndone);
  }

  /** The work that a change is, or that it undoes or puts back. */
  worksBehind(heading: Heading): Heading[] {
    const { undoes: ids } = heading;
    return ids ? this.find({ ids }).flatMap((one) => this.worksBehind(one)) : [heading];
  }

  add(heading: Heading, steps: Step[]): void {
    if (!this.headings.has(heading.id)) {
      this.index.append(heading);
      this.know(heading);
    }
    this.logOf(heading.id).append({ steps });
  }

  /** Takes what lies below `folder` out of a change. */
  dropBelow(id: string, folder: string): void {
    const isKept = (step: Step): boolean => !this.fileOf(step.path).startsWith(folder + path.sep);
    const log = this.logOf(id);
    log.rewrite([...log.read()].map(({ steps }) => ({ steps: steps.filter(isKept) })));
  }

  /** Gives a desk's changes to its successor, in whose conversations `keyOf` says that they go on. */
  passOn(from: string, to: string, keyOf: (conversation: string) => string): void {
    const headings = this.find({ desk: from }).filter(({ undoes }) => !undoes);
    for (const heading of headings) {
      heading.desk = to;
      heading.conversation &&= keyOf(heading.conversation);
    }
    if (headings.length > 0) this.index.rewrite([...this.headings.values()]);
  }

  remove(ids: readonly string[]): void {
    for (const id of ids) {
      rmSync(this.logOf(id).file, { force: true });
      this.headings.delete(id);
      this.undos.delete(id);
    }
    if (ids.length > 0) this.index.rewrite([...this.headings.values()]);
  }

  /** The path of a step for a real path. Unlike `shownPath`, it keeps the disk's spelling of letters. */
  pathOf(file: string): string {
    const prefix = path.join(this.folder, path.sep);
    return file.startsWith(prefix) ? file.slice(prefix.length).replaceAll(path.sep, '/') : file;
  }

  fileOf(stepPath: string): string {
    return path.resolve(this.folder, stepPath);
  }

  private know(heading: Heading): void {
    this.headings.set(heading.id, heading);
    for (const id of heading.undoes ?? []) {
      this.undos.set(id, [...(this.undos.get(id) ?? []), heading]);
    }
  }

  private logOf(id: string): Log<typeof recordSchema> {
    return new Log(path.join(journalFolder(this.state), `${id}.jsonl`), recordSchema);
  }
}
