import path from 'node:path';
import { runInNewContext } from 'node:vm';
import picomatch from 'picomatch';
import { textSearchOf, type TextSearch } from '../../../agents';
import { askGit } from '../../../base/git';
import { resolved } from '../../../base/path-patterns';
import { statsOf } from '../../../base/paths';
import { outlineOf } from '../../../base/shell/plain';
import type { ToolCall } from '../../../core/agent/tool-use';
import { absolutePath } from '../listed';
import { smallText } from '../values';
import { filesBelow } from '../walk';

const matchLimitMs = 200;

/** Those of the files whose text a file tool would show that are `isGuarded`, as real paths. */
export async function openedByTool(
  call: ToolCall,
  isGuarded: (file: string, named?: string) => boolean,
): Promise<string[]> {
  const named = call.paths.map((written) => absolutePath(written, call.cwd));
  // Of a link, the name counts as well as the target.
  const files = named.flatMap((file) => {
    const real = resolved(file);
    return statsOf(real)?.isFile() && isGuarded(real, file) ? real : [];
  });
  const search = textSearchOf(call);
  if (!search) return files;
  const folders = (named.length > 0 ? named : [call.cwd]).filter((at) =>
    statsOf(at)?.isDirectory(),
  );
  for (const folder of folders.map(resolved)) {
    for (const file of filesBelow(folder).filter((found) => isGuarded(found))) {
      if (await wouldShow(search, folder, file)) files.push(file);
    }
  }
  return files;
}

/** The files that a command names outright. Only the sandbox stops a script that opens one. */
export function namedByCommand({ command = '', cwd }: ToolCall): string[] {
  return outlineOf(command)
    .commands.flatMap(({ args, redirects }) => [
      ...args,
      ...redirects.map((each) => (each.type === 'Redirect' ? each.target : undefined)),
    ])
    .flatMap((word) => (word?.type === 'Word' && word.value.length < 250 ? word.value : []))
    .map((word) => resolved(absolutePath(word.replace(/^(?:-[\w-]+=)?@?/, ''), cwd)));
}

/** A search of a folder is everyday work, so it counts only where it would find something. */
async function wouldShow(
  { pattern, globs }: TextSearch,
  folder: string,
  file: string,
): Promise<boolean> {
  const isNamed = (glob: string): boolean =>
    picomatch.isMatch(path.relative(folder, file), [glob, `**/${glob}`], {
      dot: true,
      windows: true,
    });
  if (globs.length > 0 && !globs.some(isNamed)) return false;
  if (!mayMatch(pattern, smallText(file))) return false;
  // A search passes over what git ignores, unless a glob names it.
  return globs.length > 0 || !(await askGit(folder, ['check-ignore', '--', file]));
}

/** The pattern is the model's, in another dialect. One that fails or hangs here may match. */
function mayMatch(pattern: string, text: string): boolean {
  try {
    const expression = new RegExp(pattern, 'imsu');
    const scope = { expression, text };
    return (
      !text || runInNewContext('expression.test(text)', scope, { timeout: matchLimitMs }) === true
    );
  } catch {
    return true;
  }
}
