import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onceFree } from '../../src/base/busy';

export type Files = Record<string, string | Uint8Array>;

/**
 * On a Mac the usual place is too long a path for the sockets made below it. On Windows it lies in
 * the developer's home, whose agents every team there would inherit.
 */
const roots: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/tmp',
  win32: path.join(path.parse(tmpdir()).root, 'desks-tests'),
};
export const scratchRoot = roots[process.platform] ?? tmpdir();

/** A throwaway folder with these files. `await using` or `using` removes it. */
export function scratchFolder(files: Files = {}) {
  mkdirSync(scratchRoot, { recursive: true });
  const folder = realpathSync.native(mkdtempSync(path.join(scratchRoot, 'desks-')));
  writeFiles(folder, files);
  return {
    path: folder,
    [Symbol.dispose]: () =>
      onceFree(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })),
  };
}

export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
}

/** An agent file, to spread into `Files`. `more` is further front matter. */
export function agent(name: string, more = '', body = `You are ${name}.`): Files {
  const frontMatter = `name: ${name}\ndescription: The ${name} desk\n${more}`.trimEnd();
  return { [`.claude/agents/${name}.md`]: `---\n${frontMatter}\n---\n${body}\n` };
}
