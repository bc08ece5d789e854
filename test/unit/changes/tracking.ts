import fs from 'node:fs';
import path from 'node:path';
import type { Heading } from '../../../src/features/changes/change';
import { defaultLimits, type Limits } from '../../../src/features/changes/limits';
import { Tracker } from '../../../src/features/changes/tracker';
import { newChangeId, undo } from '../../../src/features/changes/undo';
import { scratchFolder, writeFiles, type Files } from '../../support/folder';

export const work = (desk = 'sales'): Heading => ({ id: newChangeId(), at: Date.now(), desk });

/** A folder and its tracker, with no office. Use with `using`. */
export function tracked(files: Files = {}, limits: Partial<Limits> = {}) {
  const scratch = scratchFolder();
  const [folder, state] = [path.join(scratch.path, '가게'), path.join(scratch.path, 'state')];
  fs.mkdirSync(folder);
  writeFiles(folder, files);
  const open = () => new Tracker(folder, state, { ...defaultLimits, ...limits });
  const at = (file: string) => path.join(folder, file);

  const shop = {
    folder,
    state,
    at,
    tracker: open(),
    /** As after a kill: only what is on the disk is left. */
    restart: () => void (shop.tracker = open()),
    write: (more: Files) => writeFiles(folder, more),
    remove: (file: string) => fs.rmSync(at(file), { recursive: true, force: true }),
    read: (file: string) => fs.readFileSync(at(file), 'utf8'),
    begin: (change: Heading, paths: string[] = [], isExact = false) =>
      shop.tracker.begin({ change, roots: [folder], paths: paths.map(at), isExact }),
    /** Runs `act` as a command of that work that names all files, and gives the id of its change. */
    async command(act: () => unknown, change = work()) {
      const activity = await shop.begin(change, ['.']);
      await act();
      await shop.tracker.end(activity);
      return change.id;
    },
    filesOf: (id: string) => shop.tracker.journal.changes({ ids: [id] })[0]?.files ?? [],
    undo: (id: string, ...named: string[]) =>
      undo(shop.tracker, [folder], { changes: [id], files: named, scope: 'certain' }),
    /** Every path with its mode and bytes, its link's target, or a mark for a folder. */
    contents(below = ''): Record<string, string> {
      const entries = fs.readdirSync(at(below)).flatMap((name) => {
        const file = path.posix.join(below, name);
        const stats = fs.lstatSync(at(file));
        if (stats.isDirectory()) return [[file, 'folder'], ...Object.entries(shop.contents(file))];
        if (stats.isSymbolicLink()) return [[file, `→ ${fs.readlinkSync(at(file))}`]];
        return [[file, `${stats.mode.toString(8)} ${fs.readFileSync(at(file), 'latin1')}`]];
      });
      return Object.fromEntries(entries);
    },
    [Symbol.dispose]: scratch[Symbol.dispose],
  };
  return shop;
}
