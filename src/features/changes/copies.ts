import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { t } from '@vscode/l10n';
import { explained, hasCode, InputError, writing } from '../../base/errors';
import { entriesIn, namesIn } from '../../base/folders';
import { makePrivateFolder, privateMode } from '../../base/state';
import { mebibyte } from '../../base/text';

/** Up to this size a file is read in one go, which is quicker than asking for a clone. */
const smallBytes = mebibyte;
/** Less than this is copied without asking how much room there is. */
const negligibleBytes = 16 * mebibyte;
/** A file may have become a link or a pipe since it was listed. */
const plainly = fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK;

interface Copy {
  hash: string;
  size: number;
}

/** The contents of files, each kept once, under its SHA-256. One caller may write at a time. */
export class Copies {
  readonly folder: string;
  /** Since this office opened. */
  addedBytes = 0;
  private readonly draft: string;

  constructor(state: string) {
    this.folder = path.join(state, 'changes', 'copies');
    this.draft = path.join(this.folder, 'draft');
  }

  fileOf(hash: string): string {
    return path.join(this.folder, hash.slice(0, 2), hash.slice(2));
  }

  /** The file of the copy whose hash begins with `start`. */
  find(start: string): string | undefined {
    const { dir, base } = path.parse(this.fileOf(start));
    const name = namesIn(dir).find((each) => each.startsWith(base));
    return name && path.join(dir, name);
  }

  /** Refuses to take more than half of the disk's free space, and so never fills it. */
  prepareFor(bytes: number): void {
    makePrivateFolder(this.folder);
    if (bytes < negligibleBytes) return;
    const { bavail, bsize } = fs.statfsSync(this.folder);
    if (bytes * 2 <= bavail * bsize) return;
    const needed = Math.ceil((bytes * 2) / mebibyte);
    throw new InputError(t('The disk of {0} needs {1} MiB of free space.', this.folder, needed));
  }

  /** Copies a file. Gives `undefined` if it has gone, or may not be read. */
  async add(file: string, size: number): Promise<Copy | undefined> {
    if (size > smallBytes) return this.addLarge(file);
    const bytes = unlessUnreadable(() => withOpen(file, (opened) => fs.readFileSync(opened)));
    if (!bytes) return undefined;
    const copy = { hash: createHash('sha256').update(bytes).digest('hex'), size: bytes.length };
    if (this.has(copy)) return copy;
    writing(this.folder, () => {
      fs.writeFileSync(this.draft, bytes, { mode: privateMode });
      this.keepDraft(copy);
    });
    return copy;
  }

  /** The file that holds a copy, if it is there and still has the content that it is named for. */
  async intactFileOf(hash: string): Promise<string | undefined> {
    const file = this.fileOf(hash);
    return fs.existsSync(file) && (await hashOfFile(file)) === hash ? file : undefined;
  }

  async removeAllBut(kept: ReadonlySet<string>): Promise<void> {
    fs.rmSync(this.draft, { force: true });
    const entries = entriesIn(this.folder);
    for (const { name: start } of entries.filter((entry) => entry.isDirectory())) {
      for (const rest of await fs.promises.readdir(path.join(this.folder, start))) {
        if (!kept.has(start + rest)) await fs.promises.rm(this.fileOf(start + rest));
      }
    }
  }

  /** A clone takes no room on APFS and Btrfs. It is what gets hashed, since the file may go on changing. */
  private async addLarge(file: string): Promise<Copy | undefined> {
    if (!unlessUnreadable(() => withOpen(file, () => true))) return undefined;
    try {
      await fs.promises.copyFile(file, this.draft, fs.constants.COPYFILE_FICLONE);
      fs.chmodSync(this.draft, privateMode);
      const copy = { hash: await hashOfFile(this.draft), size: fs.statSync(this.draft).size };
      if (!this.has(copy)) this.keepDraft(copy);
      return copy;
    } catch (error) {
      if (!fs.existsSync(file)) return undefined;
      throw explained(error, this.folder);
    } finally {
      fs.rmSync(this.draft, { force: true });
    }
  }

  /** A power cut can leave a copy short, and it must not then stand in for a whole one. */
  private has({ hash, size }: Copy): boolean {
    return fs.statSync(this.fileOf(hash), { throwIfNoEntry: false })?.size === size;
  }

  private keepDraft({ hash, size }: Copy): void {
    this.addedBytes += size;
    const file = this.fileOf(hash);
    if (!fs.existsSync(path.dirname(file))) makePrivateFolder(path.dirname(file));
    fs.renameSync(this.draft, file);
  }
}

/** Runs a call that looks at the user's files. Gives `undefined` where one has gone, or is closed to us. */
export function unlessUnreadable<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    const isGone = hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'EINVAL');
    if (isGone || hasCode(error, 'EACCES', 'EPERM', 'EBUSY', 'ENAMETOOLONG')) return undefined;
    throw error;
  }
}

function withOpen<T>(file: string, use: (descriptor: number) => T): T {
  const descriptor = fs.openSync(file, plainly);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

async function hashOfFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(fs.createReadStream(file, { highWaterMark: mebibyte }), hash);
  return hash.digest('hex');
}
