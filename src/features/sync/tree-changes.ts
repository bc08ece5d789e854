import { fieldsOf } from '../../base/git';
import type { Git } from './git';

/** A file in a commit. */
export interface Entry {
  /** From the top of the repository. */
  name: string;
  mode: string;
  blob: string;
}

export interface TreeChange {
  name: string;
  before?: Entry;
  after?: Entry;
}

/** How the files of one commit differ from those of another. */
export async function changesBetween(git: Git, from: string, to: string): Promise<TreeChange[]> {
  const fields = fieldsOf(await git(['diff-tree', '-r', '-z', '--no-renames', from, to]));
  const changes: TreeChange[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [facts = '', name = ''] = fields.slice(at, at + 2);
    const [oldMode, newMode, oldBlob, newBlob] = facts.slice(1).split(' ');
    const entry = (mode = '', blob = ''): Entry | undefined =>
      Number(mode) === 0 ? undefined : { name, mode, blob };
    changes.push({ name, before: entry(oldMode, oldBlob), after: entry(newMode, newBlob) });
  }
  return changes;
}

export function isPlainFile({ mode }: Entry): boolean {
  return mode.startsWith('100');
}

/** `undefined` for what is not UTF-8 text. A missing file is empty. */
export async function textOf(git: Git, entry: Entry | undefined): Promise<string | undefined> {
  if (!entry) return '';
  if (!isPlainFile(entry)) return undefined;
  const text = await git(['cat-file', 'blob', entry.blob]);
  return text.includes('\0') || text.includes('\uFFFD') ? undefined : text;
}
