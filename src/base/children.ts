import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { namesIn } from './folders';
import { isAlive, markOf, pidOf, signal } from './process';
import { awaitOrphanedTrees } from './process-tree';
import { makePrivateFolder } from './state';

const folderIn = (state: string): string => path.join(state, 'processes');

/** Whether the office with this state folder started the process. */
export function isChild(state: string, pid: number): boolean {
  const mark = markOf(pid);
  return mark !== undefined && existsSync(path.join(folderIn(state), mark));
}

/** Whether any process of an office with this state folder is on record. */
export function hasChildren(state: string): boolean {
  return namesIn(folderIn(state)).length > 0;
}

/** A file for each process that the office has running, so that its successor can end them. */
export class Children {
  private readonly folder: string;

  constructor(state: string) {
    this.folder = makePrivateFolder(folderIn(state));
  }

  track(pid: number | undefined, ended: Promise<unknown>): void {
    const mark = pid && markOf(pid);
    if (!mark) return;
    const file = path.join(this.folder, mark);
    writeFileSync(file, '');
    void ended.then(() => rmSync(file, { force: true }));
  }

  async endLeftovers(): Promise<void> {
    // Windows ends a process's children with it, and its marks cannot tell a reused pid.
    const canTell = process.platform !== 'win32';
    await Promise.all(
      readdirSync(this.folder).map(async (mark) => {
        for (let waited = 0; canTell && isAlive(mark); waited += 10) {
          if (waited === 0 || waited === 3000) signal(pidOf(mark), waited ? 'SIGKILL' : 'SIGTERM');
          await delay(10);
        }
        rmSync(path.join(this.folder, mark), { force: true });
      }),
    );
    await awaitOrphanedTrees();
  }
}
