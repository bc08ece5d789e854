import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { commands, l10n, Uri, type TextDocumentShowOptions } from 'vscode';
import { Refusal } from '../../../base/errors';
import { stateFolder } from '../../../base/state';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import type { ReadOnlyFile } from '../../../editor/read-only-files';
import { byPath, joined, type Change } from '../change';
import { Copies } from '../copies';
import { Journal } from '../journal';
import { hashOf, lacksCopy, type Version } from '../version';
import { versionScheme as scheme } from './manifest';

/** Each picture gets a tab of its own. The rest open from the change's list of files. */
const maxTabs = 5;

const linkPrefix = 'link-';

interface Comparison {
  file: Uri;
  before: Uri | undefined;
  after: Uri | undefined;
  isText: boolean;
}

/** Opens a change, or one file of it: text in one diff, and anything else in a tab of its own. */
export async function review(
  editor: Editor,
  folder: Folder,
  change: Change,
  only?: string,
): Promise<void> {
  const all = comparisonsOf(folder, change, only);
  const texts = all.filter(({ isText }) => isText);
  const others = all.filter(({ before, after, isText }) => !isText && (before ?? after));
  if (texts.length + others.length === 0) throw new Refusal(l10n.t('There is no copy to show.'));

  // The diff comes first, since a picture's viewer is an extension that may be slow to start.
  if (texts.length > 0) {
    const subject = editor.titleOf(folder, change.subject) ?? change.ticket ?? change.job;
    const title = [change.desk, subject, only].filter(Boolean).join(' · ');
    const sides = texts.map(({ file, before, after }) => [file, before, after]);
    await commands.executeCommand('vscode.changes', title, sides);
  }
  const options = { preview: false, background: texts.length > 0 };
  await Promise.all(others.slice(0, maxTabs).map((one) => openByItself(one, options)));
}

/** A picture that was replaced shows beside the one that it replaced. */
async function openByItself(
  { file, before, after }: Comparison,
  options: TextDocumentShowOptions,
): Promise<void> {
  if (before && after) {
    const title = l10n.t('{0} (before ↔ after)', path.posix.basename(file.path));
    await commands.executeCommand('vscode.diff', before, after, title, options);
  } else {
    const isThere = after && existsSync(file.fsPath);
    await commands.executeCommand('vscode.open', isThere ? file : (after ?? before), options);
  }
}

function comparisonsOf(folder: Folder, { id, files }: Change, only?: string): Comparison[] {
  const state = stateFolder(folder.path);
  const [journal, copies] = [new Journal(folder.path, state), new Copies(state)];
  const wanted = new Set(only === undefined ? files.map((file) => file.path) : [only]);
  return [...byPath(journal.stepsOf(id))]
    .filter(([stepPath]) => wanted.has(stepPath.normalize()))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([stepPath, steps]) => {
      const file = Uri.file(journal.fileOf(stepPath));
      const net = joined(steps);
      const sides = [net[0]?.before, net.at(-1)?.after];
      const isAllText = sides.every((side) => isText(side, copies));
      const [before, after] = sides.map((side) => addressOf(file, side, isAllText));
      return { file, before, after, isText: isAllText };
    });
}

/**
 * The diff takes two paths for a rename, so a text's version goes in the query. The picture viewer
 * may load nothing from an address with a query, so any other's goes in the path.
 */
function addressOf(file: Uri, version: Version | undefined, isInDiff: boolean): Uri | undefined {
  const hash = hashOf(version);
  if (version?.kind === 'link') {
    const target = Buffer.from(`${version.target}\n`).toString('hex');
    return file.with({ scheme, query: linkPrefix + target });
  }
  if (version?.kind !== 'file' || !hash) return undefined;
  return isInDiff
    ? file.with({ scheme, query: hash })
    : Uri.from({ scheme, path: `/${hash.slice(0, 12)}/${path.posix.basename(file.path)}` });
}

/** Goes by the address alone, since a tab outlives a reload of the window. */
export function versionAt(folders: readonly Folder[], uri: Uri): ReadOnlyFile | undefined {
  if (uri.query.startsWith(linkPrefix)) {
    const bytes = Buffer.from(uri.query.slice(linkPrefix.length), 'hex');
    return { size: bytes.length, read: () => Promise.resolve(bytes) };
  }
  // The picture viewer adds a query of its own.
  const hash = [uri.query, path.posix.dirname(uri.path).slice(1)].find((part) =>
    /^[0-9a-f]{12,64}$/.test(part),
  );
  if (!hash) return undefined;
  const [copy] = folders.flatMap((folder) => new Copies(stateFolder(folder.path)).find(hash) ?? []);
  return copy ? { size: statSync(copy).size, read: () => readFile(copy) } : undefined;
}

/** As git tells them apart. */
function isText(version: Version | undefined, copies: Copies): boolean {
  const hash = hashOf(version);
  if (!hash) return !lacksCopy(version);
  const descriptor = openSync(copies.fileOf(hash), 'r');
  try {
    const start = Buffer.alloc(8000);
    return !start.subarray(0, readSync(descriptor, start)).includes(0);
  } finally {
    closeSync(descriptor);
  }
}
