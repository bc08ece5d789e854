import path from 'node:path';
import { EventEmitter, Uri, workspace, type TextDocument } from 'vscode';
import { isInside, realPath } from '../../../base/paths';
import { inspectTeam, type Inspection } from '../operations/lint';
import type { Finding } from '../checks/finding';
import type { Folder } from '../../../editor/folder';
import { Disposables } from '../../../editor/disposables';
import { MovingWatch } from '../../../editor/moving-watch';

/** Past this, further files are read again when the window gets focus, and not watched. */
const maxWatched = 100;
/** A pause that lets a burst of changes, such as a paste or a branch switch, be checked once. */
const settleMs = 5;

/** One folder's findings, kept current with its files and with what the user types. */
export class Checks extends Disposables {
  latest?: Inspection;
  byFile = new Map<string, Finding[]>();

  private timer?: NodeJS.Timeout;
  private runs = 0;
  private readonly watch: MovingWatch;
  private readonly changed = this.keep(new EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  constructor(private readonly folder: Folder) {
    super();
    const follow = (document: TextDocument): void => {
      if (this.fileOf(document) !== undefined) this.schedule();
    };
    this.keep(folder.onDidChangeTeam(() => this.schedule()));
    this.keep(workspace.onDidChangeTextDocument(({ document }) => follow(document)));
    this.keep(workspace.onDidCloseTextDocument(follow));
    this.keep({ dispose: () => clearTimeout(this.timer) });
    this.watch = this.keep(new MovingWatch(folder, () => this.schedule()));
    this.schedule();
  }

  /** The address by which the window knows a file, which differs if the folder is opened by a link. */
  uriOf(file: string): Uri {
    const { path: root, uri } = this.folder;
    return isInside(root, file) ? Uri.joinPath(uri, path.relative(root, file)) : Uri.file(file);
  }

  /** The path by which the checks know a document, if they read it. */
  fileOf({ uri }: TextDocument): string | undefined {
    if (uri.scheme !== 'file' || !/\.(md|json)$/i.test(uri.path) || !this.latest) return undefined;
    const { path: root, uri: opened } = this.folder;
    const spellings = [
      path.join(root, path.relative(opened.fsPath, uri.fsPath)),
      realPath(uri.fsPath),
    ];
    const { team, inputs } = this.latest;
    return [...team.files.map(({ file }) => file), ...inputs, ...this.byFile.keys()].find((file) =>
      spellings.includes(file),
    );
  }

  /** Checks now. It settles when the findings are those of the texts as they stand. */
  async run(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const run = ++this.runs;
    const unsaved = new Map<string, string>();
    for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      const file = this.fileOf(document);
      if (file !== undefined) unsaved.set(file, document.getText());
    }
    const isFirst = !this.latest;
    const inspection = await inspectTeam(this.folder.path, unsaved);
    if (this.ended || run !== this.runs) return;

    this.latest = inspection;
    this.byFile = new Map();
    for (const found of inspection.findings) {
      const { file } = found.source;
      if (!this.byFile.get(file)?.push(found)) this.byFile.set(file, [found]);
    }
    const inFolder = inspection.inputs.filter((file) => isInside(this.folder.path, file));
    this.watch.moveTo(inFolder.slice(0, maxWatched));
    this.changed.fire();
    // Only now is it known which of the restored, unsaved documents matter.
    if (isFirst && workspace.textDocuments.some(({ isDirty }) => isDirty)) this.schedule();
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.run().catch((error: unknown) => console.error('Desks cannot check the team:', error));
    }, settleMs);
  }
}
