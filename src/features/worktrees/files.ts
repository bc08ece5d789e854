import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing, writing } from '../../base/errors';
import { realPath } from '../../base/paths';

export function linkStatsOf(file: string): fs.Stats | undefined {
  return unlessMissing(() => fs.lstatSync(file));
}

/** Equal for equal content, and empty where there is no file. */
export function fingerprintOf(file: string): string {
  const stats = linkStatsOf(file);
  if (stats?.isSymbolicLink()) return `link:${fs.readlinkSync(file)}`;
  return stats?.isFile() ? createHash('sha256').update(fs.readFileSync(file)).digest('hex') : '';
}

export function areAlike(a: string, b: string): boolean {
  const [first, second] = [linkStatsOf(a), linkStatsOf(b)];
  if (first?.isFile() && first.size !== second?.size) return false;
  return fingerprintOf(a) === fingerprintOf(b);
}

/** Whether a link among its folders would lead a write to this path somewhere else. */
export function isBehindLink(file: string): boolean {
  return realPath(path.dirname(file)).normalize() !== path.dirname(file).normalize();
}

/** Copies a file or a link over whichever is there. */
export function copy(from: string, to: string): void {
  const stats = linkStatsOf(from);
  if (!stats || stats.isDirectory() || isBehindLink(to)) return;
  writing(to, () => {
    fs.rmSync(to, { force: true });
    fs.cpSync(from, to, { verbatimSymlinks: true, mode: fs.constants.COPYFILE_FICLONE });
  });
}
