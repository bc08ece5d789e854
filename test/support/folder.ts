import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export type Files = Record<string, string | Uint8Array>;

/** A throwaway folder with these files. `await using` or `using` removes it. */
export function scratchFolder(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'desks-')));
  writeFiles(folder, files);
  return {
    path: folder,
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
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
