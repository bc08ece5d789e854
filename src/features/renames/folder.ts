import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError, Refusal, writing } from '../../base/errors';
import { entriesIn } from '../../base/folders';
import { tryLock } from '../../base/lock';
import { makePrivateFolder, officeLock, stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { draftFor } from '../../base/text';
import { fileOperation, onlyUser } from '../../core/operation';

const schema = z.object({
  path: z.string().default(''),
  /** What the disk knows the folder by, which a rename leaves as it is. */
  identity: z.string().default(''),
});

/** What is about the old path, or an office that ran there. A moved team is started by its user. */
const leftBehind = new Set([
  ...['folder.json', 'known-desks.json', 'team.json', 'office.json', 'office.log', 'socket'],
  ...['processes', 'trips', 'program', 'bin', 'hooks', 'plugin', 'connection.json'],
]);

function folderStore(state: string): Store<typeof schema> {
  return new Store(path.join(state, 'folder.json'), schema);
}

function identityOf(folder: string): string {
  const { ino, birthtimeNs } = fs.statSync(folder, { bigint: true });
  return `${ino}-${birthtimeNs}`;
}

/** Notes which folder these records are of, so that they can be found after a rename. */
export function rememberFolder(folder: string): void {
  const store = folderStore(stateFolder(folder));
  const identity = identityOf(folder);
  if (store.read().identity !== identity) store.write({ path: folder, identity });
}

/** Where this very folder was before a rename, if its records are still kept under that path. */
export function formerPathOf(folder: string): string | undefined {
  const [own, identity] = [stateFolder(folder), identityOf(folder)];
  const all = path.dirname(own);
  return entriesIn(all)
    .filter((entry) => entry.isDirectory() && entry.name !== path.basename(own))
    .map(({ name }) => folderStore(path.join(all, name)).read())
    .find((known) => known.identity === identity)?.path;
}

/** Leaves the records of a former path where they are, and offers them no more. */
export function declineRecords(former: string): void {
  folderStore(stateFolder(former)).clear();
}

export const bringRecords = fileOperation({
  name: 'folder.bringRecords',
  description: 'Bring the records of a renamed or moved folder to its new path.',
  input: z.object({
    /** Needed only after a move to another disk. */
    from: z.string().optional(),
  }),
  callers: onlyUser,
  async run(input, { folder, caller }): Promise<{ from: string }> {
    const renamed = formerPathOf(folder);
    const from = input.from === undefined ? renamed : path.resolve(folder, input.from);
    if (from === undefined) {
      throw new InputError(t('Desks does not know where this folder was. Give its old path.'));
    }
    const [old, own] = [stateFolder(from), stateFolder(folder)];
    if (old === own || !fs.existsSync(old)) {
      throw new InputError(t('Desks has no records to bring from {0}.', from));
    }
    if (from !== renamed && fs.existsSync(from)) {
      throw new InputError(t('{0} is still there, and keeps its records.', from));
    }
    const { shutDown } = await import('../../core/office/client/shut-down');
    await Promise.all([shutDown(from, caller), shutDown(folder, caller)]);
    const lock = tryLock(officeLock(own));
    if ('holder' in lock) throw new Refusal(t('The office has just been opened. Try again.'));
    try {
      writing(own, () => moveRecords(old, own, leftBehind));
      declineRecords(from);
    } finally {
      lock.release();
    }
    return { from };
  },
});

/** Logs that both have are joined. Of other files the new one holds, and the old one stays behind. */
function moveRecords(from: string, to: string, skipped = new Set<string>()): void {
  makePrivateFolder(to);
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    if (skipped.has(entry.name)) continue;
    const [old, own] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (!fs.existsSync(own)) fs.renameSync(old, own);
    else if (entry.isDirectory()) moveRecords(old, own);
    else if (entry.name.endsWith('.jsonl')) {
      const draft = draftFor(own);
      fs.copyFileSync(old, draft);
      fs.appendFileSync(draft, Buffer.concat([Buffer.from('\n'), fs.readFileSync(own)]));
      fs.renameSync(draft, own);
      fs.rmSync(old);
    }
  }
}
