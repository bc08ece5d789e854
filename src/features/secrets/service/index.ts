import { existsSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../../../base/paths';
import type { Office } from '../../../core/office/office';
import { withheldFrom } from '../listed';
import { maskFor } from '../mask';
import { guardKeyFiles } from './guard';

export function joinSecrets(office: Office): void {
  office.needs.mask = (words) => maskFor(office.team)(words);

  office.launcher.beforeLaunch(({ hidden }, { desk, folder }) => {
    const { variables, paths } = withheldFrom(office.team, desk);
    // A ticket's worktree may have a copy of its own.
    const copies = paths
      .filter((file) => folder !== desk.cwd && isInside(desk.cwd, file))
      .map((file) => path.join(folder, path.relative(desk.cwd, file)));
    hidden.variables.push(...variables);
    hidden.paths.push(...paths, ...copies.filter((copy) => existsSync(copy)));
  });

  guardKeyFiles(office);
}
