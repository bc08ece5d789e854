import path from 'node:path';
import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { folded } from '../../base/path-patterns';
import { isInside, realPath, shownPath } from '../../base/paths';
import { handoffOf } from '../../core/team/handoff-file';
import { Ownership } from '../../core/team/ownership';
import type { Desk, Team } from '../../core/team/team';

/** Files that steer Claude Code, git or the editor. A model's answer must not become one. */
const steering = /(^|\/)(\.[^/]*|CLAUDE(\.local)?\.md|AGENTS\.md)(\/|$)/i;

/** Whether a path from the folder is where a job's answer is written on some day. */
export function isOutput(output: string | undefined, file: string): boolean {
  const days = file.match(/\d{4}-\d\d-\d\d/g) ?? [''];
  return (
    output !== undefined &&
    days.some((day) => folded(path.normalize(output.replaceAll('{date}', day))) === folded(file))
  );
}

/** Where desks.json has a job's answer written on this day. */
export function outputFileOf(folder: string, output: string, day: string): string {
  const file = realPath(path.resolve(folder, output.replaceAll('{date}', day)));
  if (file === folder || !isInside(folder, file) || steering.test(shownPath(folder, file))) {
    throw new InputError(
      t(
        'The output "{0}" must be an ordinary file in the folder, such as reports/digest.md.',
        output,
      ),
    );
  }
  return file;
}

/** The answer replaces its file, so that may be nobody's memory, and no other desk's work. */
export function refuseOwnedOutput(
  team: Team,
  { name, desk, outputFile }: { name: string; desk: string; outputFile?: string },
): void {
  if (outputFile === undefined) return;
  const memoryOf = (each: Desk): string => handoffOf(team.folder, each).file;
  const owners = Ownership.of(team, memoryOf).ownersOf(outputFile);
  const isHandoff = team.desks.some((each) => folded(memoryOf(each)) === folded(outputFile));
  if (owners.length === 0 || (owners.includes(desk) && !isHandoff)) return;
  throw new InputError(
    t(
      'The job "{0}" would replace {1}, which belongs to {2}. Give it another output.',
      name,
      shownPath(team.folder, outputFile),
      owners.join(', '),
    ),
  );
}
