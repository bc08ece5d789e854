import {
  EventEmitter,
  Uri,
  window,
  workspace,
  type ExtensionContext,
  type WorkspaceFolder,
} from 'vscode';
import { isInside, realPath } from '../base/paths';
import type { Desk } from '../core/team/team';
import { Commands } from './commands';
import { showFailure } from './failures';
import { Folder } from './folder';
import { Disposables } from './disposables';
import { Pages } from './pages/pages';
import { pickDesk, pickFolder, type Target } from './pickers';
import type { ReadOnlyFile } from './read-only-files';
import { Tree } from './tree/tree';
import { markDirtyDocuments } from './unsaved';

/** One window's Desks: what every editor feature is handed. */
export class Editor extends Disposables {
  /** The workspace's folders, in its order. Two that are one real folder count once. */
  folders: readonly Folder[] = [];
  readonly commands: Commands;
  readonly tree: Tree;
  readonly pages: Pages;
  /** What an address shows, for each scheme that a manifest names in `onFileSystem:`. */
  readonly readOnlyFiles = new Map<string, (uri: Uri) => Promise<ReadOnlyFile | undefined>>();
  /** Asked in turn when the user starts a team. One that gives `false` calls it off. */
  readonly beforeTeamStarts: ((folder: Folder) => Promise<boolean>)[] = [];
  /** Each knows the titles of one kind of subject. See `titleOf`. */
  readonly titles: ((folder: Folder, subject: string) => string | undefined)[] = [];

  private readonly opened = this.keep(new EventEmitter<Folder>());
  private readonly changed = this.keep(new EventEmitter<void>());
  /** A folder came or went, or its team, office or desk states changed. */
  readonly onDidChange = this.changed.event;

  constructor(readonly context: ExtensionContext) {
    super();
    this.tree = this.keep(new Tree(this));
    this.commands = new Commands(this.tree);
    this.pages = this.keep(new Pages(this));
    this.keep(markDirtyDocuments());
    this.keep(workspace.onDidChangeWorkspaceFolders(() => this.followWorkspace()));
    this.keep(
      window.onDidChangeWindowState(({ focused }) => {
        if (focused) this.rescan();
      }),
    );
    this.keep({ dispose: () => this.folders.forEach((folder) => folder.dispose()) });
    this.followWorkspace();
  }

  /** What to call a subject of work, such as `ticket:ID`, if some feature knows. */
  titleOf(folder: Folder, subject = ''): string | undefined {
    return this.titles.map((titleOf) => titleOf(folder, subject)).find(Boolean);
  }

  /** Runs `make` for each folder, now and later, and gives the way to look its result up. */
  perFolder<Made>(make: (folder: Folder) => Made): (folder: Folder) => Made {
    const made = new WeakMap<Folder, Made>();
    const of = (folder: Folder): Made => {
      if (!made.has(folder)) made.set(folder, make(folder));
      return made.get(folder) as Made;
    };
    this.folders.forEach(of);
    this.keep(this.opened.event(of));
    return of;
  }

  /** The innermost folder that holds this file. */
  folderOf(file: Uri | string): Folder | undefined {
    const real = realPath(typeof file === 'string' ? file : file.fsPath);
    return this.folders
      .filter((folder) => isInside(folder.path, real))
      .sort((a, b) => b.path.length - a.path.length)[0];
  }

  /** The folder that a command's argument names, or the only one, or the user's pick. */
  async pickFolder(target?: Target | Uri): Promise<Folder> {
    const named = target instanceof Uri ? target : target?.folder;
    const folder = named instanceof Folder ? named : named && this.folderOf(named);
    return folder || pickFolder(this.folders);
  }

  /** The desk that a command's argument names, or the user's pick among those that `fit`. */
  async pickDesk(
    target?: Target,
    options: Parameters<typeof pickDesk>[2] = {},
  ): Promise<{ folder: Folder; desk: Desk }> {
    const folder = await this.pickFolder(target);
    return { folder, desk: await pickDesk(folder, target?.desk, options) };
  }

  /** Reads everything again, since a watcher can miss changes on a network drive or in sleep. */
  rescan(): void {
    for (const folder of this.folders) folder.rescan();
  }

  private followWorkspace(): void {
    const before = this.folders;
    const wanted = new Map<string, WorkspaceFolder>();
    for (const root of workspace.workspaceFolders ?? []) {
      if (root.uri.scheme === 'file') wanted.set(realPath(root.uri.fsPath), root);
    }
    this.folders = [...wanted].flatMap(([path, root]) => {
      try {
        return before.find((folder) => folder.path === path) ?? new Folder(path, root);
      } catch (error) {
        showFailure(error);
        return [];
      }
    });
    for (const folder of before) if (!this.folders.includes(folder)) folder.dispose();
    for (const folder of this.folders.filter((folder) => !before.includes(folder))) {
      folder.onDidChange(() => this.changed.fire());
      this.opened.fire(folder);
    }
    this.changed.fire();
  }
}
