import { existsSync, readdirSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError, unlessMissing } from '../../base/errors';
import { isInside, realPath, typedPath } from '../../base/paths';
import { readSection } from '../../core/team/config';
import type { Place } from './read-ticket';

export const queueSection = {
  key: 'queue',
  schema: z
    .string()
    .min(1)
    .optional()
    .describe('The folder of tickets, decisions and reports. "queue" by default.'),
};

const maxFiles = 100_000;
const maxDepth = 8;
const ownFolders = ['decisions', 'reports'];

/** Where a workspace folder keeps its queue. */
export class Layout {
  /** Relative to the workspace folder, with forward slashes. */
  readonly root: string;

  constructor(readonly folder: string) {
    const chosen = readSection(folder, queueSection) ?? existingBoard(folder);
    const absolute = typedPath(folder, chosen);
    const real = realPath(absolute);
    if (real === folder || !isInside(folder, real) || !isInside(folder, absolute)) {
      throw new InputError(t('The queue must be a folder inside {0}, not "{1}".', folder, chosen));
    }
    this.root = this.relative(absolute);
  }

  get decisions(): string {
    return `${this.root}/decisions`;
  }

  get reports(): string {
    return `${this.root}/reports`;
  }

  absolute(file: string): string {
    return this.folder + path.sep + (path.sep === '/' ? file : file.replaceAll('/', path.sep));
  }

  /** Keeps the name's bytes: a decomposed Korean name must stay so to be opened on Linux. */
  relative(absolute: string): string {
    return path.relative(this.folder, absolute).replaceAll(path.sep, '/');
  }

  /** Like `absolute`, but a link must not lead a read or a write out of the workspace. */
  inside(file: string): string {
    const absolute = this.absolute(file);
    if (isInside(this.folder, realPath(absolute))) return absolute;
    throw new InputError(t('{0} is a link to somewhere outside the folder.', file));
  }

  /** Where a ticket at this path would lie, or `undefined` if it is not a ticket's path. */
  placeOf(file: string): Place | undefined {
    if (!file.startsWith(`${this.root}/`)) return undefined;
    const folders = file.slice(this.root.length + 1).split('/');
    const name = folders.pop() ?? '';
    const isSkipped = folders.some(isHidden) || ownFolders.includes(folders[0] ?? '');
    return isPage(name) && !isSkipped ? { file, folders } : undefined;
  }

  /** The Markdown files in and below a folder of the queue, by default those of the tickets. */
  list(top = this.root): Listed[] {
    const found: Listed[] = [];
    const visit = (parent: string, folders: string[]): void => {
      if (folders.length > maxDepth) {
        throw new InputError(t('{0} is nested more than {1} folders deep.', parent, maxDepth));
      }
      const read = (): Dirent[] => readdirSync(this.absolute(parent), { withFileTypes: true });
      for (const entry of unlessMissing(read) ?? []) {
        const { name } = entry;
        const file = `${parent}/${name}`;
        if (!entry.isDirectory()) {
          if (isPage(name)) found.push({ file, folders, name, isLink: entry.isSymbolicLink() });
        } else if (!isHidden(name) && !(parent === this.root && ownFolders.includes(name))) {
          visit(file, [...folders, name]);
        }
      }
      if (found.length > maxFiles) {
        throw new InputError(t('{0} holds more than the limit of {1} files.', top, maxFiles));
      }
    };
    visit(top, []);
    return found;
  }

  subfolders(parent: string): string[] {
    const entries = unlessMissing(() =>
      readdirSync(this.absolute(parent), { withFileTypes: true }),
    );
    return entries?.filter((entry) => entry.isDirectory()).map(({ name }) => name) ?? [];
  }
}

export interface Listed extends Place {
  name: string;
  isLink: boolean;
}

/** A folder with no `queue` of its own may have a Backlog.md board. */
function existingBoard(folder: string): string {
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  if (has('queue')) return 'queue';
  return ['backlog', '.backlog'].find((name) => has(`${name}/tasks`)) ?? 'queue';
}

function isPage(name: string): boolean {
  return /\.(?:md|markdown)$/i.test(name) && !/^(?:\.|(?:readme|_?template)\.md$)/i.test(name);
}

function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}
