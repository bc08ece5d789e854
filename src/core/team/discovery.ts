import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { hasCode } from '../../base/errors';
import { realPath } from '../../base/paths';
import { isRehearsal, rehearsalHome } from '../../base/state';

export interface AgentFolder {
  path: string;
  origin: 'folder' | 'project' | 'parent' | 'user';
}

/** Claude Code's own per-user folder. A rehearsal has a throwaway one. */
export function claudeConfigFolder(): string {
  if (isRehearsal()) return path.join(rehearsalHome(), '.claude');
  return process.env.CLAUDE_CONFIG_DIR || path.join(homedir(), '.claude');
}

export function agentFolderOf(folder: string): string {
  return path.join(folder, '.claude', 'agents');
}

/** Where Claude Code looks for agents when it runs in `folder`, nearest first. They may not exist. */
export function agentFolders(folder: string): AgentFolder[] {
  const found = foldersUpFrom(folder).inherited.map((at): AgentFolder => ({
    path: agentFolderOf(at),
    origin: at === folder ? 'folder' : 'parent',
  }));
  return [...found, { path: path.join(claudeConfigFolder(), 'agents'), origin: 'user' }];
}

/** `folder` and those above it, short of the home folder, split after the first git repository. */
export function foldersUpFrom(folder: string): { inherited: string[]; beyond: string[] } {
  const home = realPath(homedir());
  const all: string[] = [];
  for (let at = folder; at !== home && at !== all.at(-1); at = path.dirname(at)) all.push(at);
  const end = all.findIndex((at) => existsSync(path.join(at, '.git'))) + 1 || all.length;
  return { inherited: all.slice(0, end), beyond: all.slice(end) };
}

/** Every `.md` file below `folder` in byte order, through links, each folder once. */
export function agentFilesIn(folder: string): string[] {
  const visited = new Set<string>();
  const walk = (at: string): string[] =>
    unlessUnreachable(() => {
      const real = realpathSync.native(at);
      if (visited.has(real)) return [];
      visited.add(real);
      return readdirSync(at, { withFileTypes: true }).flatMap((entry) =>
        unlessUnreachable(() => {
          const file = at + path.sep + entry.name;
          const kind = entry.isSymbolicLink() ? statSync(file) : entry;
          if (kind.isDirectory()) return entry.name === 'node_modules' ? [] : walk(file);
          return /\.md$/i.test(entry.name) ? [file] : [];
        }),
      );
    });
  return walk(folder).sort();
}

function unlessUnreachable(list: () => string[]): string[] {
  try {
    return list();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES')) return [];
    throw error;
  }
}
