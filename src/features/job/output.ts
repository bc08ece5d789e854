import path from 'node:path';
import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { isInside, realPath, shownPath } from '../../base/paths';

/** Files that steer Claude Code, git or the editor. A model's answer must not become one. */
const steering = /(^|\/)(\.[^/]*|CLAUDE(\.local)?\.md|AGENTS\.md)(\/|$)/i;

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
