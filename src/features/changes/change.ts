import * as z from 'zod';
import { groupBy } from '../../base/groups';
import { isFileOrLink, isSame, lacksCopy, versionSchema } from './version';

export const headingSchema = z.object({
  id: z.string().regex(/^\w+$/),
  at: z.number(),
  /** A desk's name, or `user` for an undo. */
  desk: z.string(),
  /** What the work was for, such as `ticket:ID` or `job:NAME`. */
  subject: z.string().optional(),
  conversation: z.string().optional(),
  /** The id of its work, which outlasts a restart. */
  work: z.string().optional(),
  /** The changes that this one takes back. */
  undoes: z.array(z.string()).optional(),
});

/** Whose a change is. */
export type Heading = z.output<typeof headingSchema>;

export const stepSchema = z.object({
  /** As `ChangedFile.path`, but spelled exactly as on the disk. */
  path: z.string(),
  /** When it was seen. It grows from each look at the folder to the next, and so orders all steps. */
  at: z.number(),
  before: versionSchema.optional(),
  after: versionSchema.optional(),
  isUncertain: z.boolean().optional(),
  /** Of an uncertain step: it fell in a short command, and nobody else is known to have been at work. */
  isLikely: z.boolean().optional(),
  /** Why it is this change's: a file tool made it, a command named it, or the desk owns the path. */
  basis: z.enum(['file-tool', 'named', 'owned']).optional(),
});

/** One edit of one path. A change keeps each, since others may edit the file between two of them. */
export type Step = z.output<typeof stepSchema>;

/** Whether more speaks against it being this change's than the lack of proof. */
export function isContested(step: Pick<Step, 'isUncertain' | 'isLikely'>): boolean {
  return step.isUncertain === true && !step.isLikely;
}

export interface ChangedFile {
  /** Relative, with forward slashes, in the team's folder; absolute elsewhere. */
  path: string;
  change: 'added' | 'edited' | 'removed';
  /** Someone else may have done it. */
  uncertain?: true;
  /** It was too large to copy, or could not be read, so undo cannot bring it back. */
  noCopy?: true;
  undone?: true;
}

/** The files that one piece of work made, edited or removed. */
export interface Change extends Heading {
  ticket: string | null;
  job: string | null;
  files: ChangedFile[];
  /** The latest undo of it that still holds. */
  undoneBy?: string;
}

/** A step as it stands now. */
export type PastStep = Step & { isUndone: boolean };

export function changeOf(heading: Heading, steps: readonly PastStep[]): Change {
  const named = (prefix: string): string | null =>
    heading.subject?.startsWith(prefix) ? heading.subject.slice(prefix.length) : null;
  return { ...heading, ticket: named('ticket:'), job: named('job:'), files: filesOf(steps) };
}

/** What steps come to, by path. A file that they left as they found it is not among them. */
export function filesOf(steps: readonly PastStep[]): ChangedFile[] {
  const files: ChangedFile[] = [];
  for (const [path, all] of byPath(steps)) {
    const live = all.filter(({ isUndone }) => !isUndone);
    const net = joined(live.length > 0 ? live : all);
    const [wasThere, isThere] = [isFileOrLink(net[0]?.before), isFileOrLink(net.at(-1)?.after)];
    if (!net.some(({ before, after }) => isFileOrLink(before) || isFileOrLink(after))) continue;
    files.push({
      path: path.normalize(),
      change: isThere ? (wasThere ? 'edited' : 'added') : 'removed',
      ...(net.some(({ isUncertain }) => isUncertain) && { uncertain: true }),
      ...(net.some(({ before }) => lacksCopy(before)) && { noCopy: true }),
      ...(live.length === 0 && { undone: true }),
    });
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Each path's steps, oldest first. */
export function byPath<S extends Step>(steps: readonly S[]): Map<string, S[]> {
  return groupBy(
    steps.toSorted((a, b) => a.at - b.at),
    ({ path }) => path,
  );
}

/** One path's steps, with those that follow on from each other made one, and dropped if they cancel out. */
export function joined(steps: readonly Step[]): Step[] {
  const net: Step[] = [];
  for (const step of steps) {
    const last = net.at(-1);
    // A step is recorded twice if the office died before its snapshot was updated.
    const repeats = last && isSame(last.before, step.before) && isSame(last.after, step.after);
    const follows =
      last &&
      (isSame(last.after, step.before) || (lacksCopy(last.after) && lacksCopy(step.before)));
    if (repeats) continue;
    if (follows) net.pop();
    const whole = follows
      ? { ...step, before: last.before, isUncertain: last.isUncertain ?? step.isUncertain }
      : step;
    if (!isSame(whole.before, whole.after)) net.push(whole);
  }
  return net;
}
