import { shownPath } from '../../../base/paths';
import type { Verdict } from '../../../core/agent/host';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Work } from '../../../core/desk/work';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Office } from '../../../core/office/office';
import { isAmong } from '../attribution';
import { filesOf, isContested } from '../change';
import { clashText, setAsideText, writtenOverText } from '../prompts';
import type { Changes } from './changes';

/** Keeps a desk from writing over what another desk is in the middle of. */
export function refuseClashes(office: Office, changes: Changes): void {
  const { roster, folder } = office;
  const { tracker } = changes;
  /** Work that has made a call and is not over, with its desk. */
  const open = new Map<Work, string>();
  const told = new WeakMap<Work, Set<string>>();

  /** Whether `asker` asked for this work, itself or through other desks. */
  const askedFor = (asker: string, work: Work | undefined, passed: Work[] = []): boolean => {
    if (!work || passed.includes(work)) return false;
    const { from } = work.message;
    if (from === asker) return true;
    return [...open].some(
      ([other, desk]) => desk === from && askedFor(asker, other, [...passed, work]),
    );
  };

  const changedIn = async (desk: string, work: Work, paths: string[]): Promise<string[]> => {
    const change = changes.headingOf(desk, work);
    await tracker.catchUp(change);
    const steps = tracker.journal.stepsOf(change.id);
    const changed = filesOf(steps.filter((step) => !isContested(step)))
      .filter(({ undone }) => !undone)
      .map(({ path }) => tracker.journal.fileOf(path));
    return changed.filter((file) => isAmong(paths, file)).map((file) => shownPath(folder, file));
  };

  const guard = async (call: ToolCall, by: DeskAtWork): Promise<Verdict | undefined> => {
    const { name } = by.desk;
    if (by.work && !by.work.isOver) open.set(by.work, name);
    const others = [...open].filter(([, desk]) => desk !== name && !askedFor(desk, by.work));
    const paths = others.length > 0 ? changes.writesOf(call, name) : [];
    if (paths.length === 0) return undefined;

    for (const [work, desk] of others) {
      const files = await changedIn(desk, work, paths);
      if (files.length === 0 || work.isOver) continue;
      const other = roster.desk(desk);
      if (other.work === work) return { decision: 'deny', reason: clashText(desk, files) };
      const known = told.get(work) ?? new Set();
      const fresh = files.filter((file) => !known.has(`${name}:${file}`));
      if (fresh.length === 0) continue;
      told.set(work, new Set([...known, ...fresh.map((file) => `${name}:${file}`)]));
      other.news.add(writtenOverText(name, fresh), work.conversation);
      roster.desk(name).news.add(setAsideText(desk, fresh));
    }
    return undefined;
  };

  office.guards.add('scope', guard);
  roster.on('finished', (_, work) => open.delete(work));
}
