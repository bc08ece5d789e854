import {
  commands,
  EventEmitter,
  Range,
  ThemeColor,
  ThemeIcon,
  TreeItemCollapsibleState,
  Uri,
  window,
  type Command,
  type TreeDataProvider,
  type TreeItem,
  type TreeView,
} from 'vscode';
import { messageOf } from '../../files/errors';
import type { Editor } from '../editor';
import type { Folder } from '../folder';
import { Lifetime } from '../lifetime';
import { treeView } from '../manifest';
import type { Row, ShownRow, TreePart } from './row';
import { rowsOf } from './team-rows';

/** The Desks tree. Features add to it with `add`, and say with `refresh` when their part changed. */
export class Tree extends Lifetime implements TreeDataProvider<ShownRow> {
  readonly view: TreeView<ShownRow>;
  private readonly parts: TreePart[] = [];
  private readonly changed = this.keep(new EventEmitter<undefined>());
  private redraw?: NodeJS.Timeout;
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly editor: Editor) {
    super();
    this.view = this.keep(window.createTreeView(treeView, { treeDataProvider: this }));
    this.keep(editor.onDidChange(() => this.refresh()));
    this.keep({ dispose: () => clearTimeout(this.redraw) });
  }

  add(part: TreePart): void {
    this.parts.push(part);
    this.refresh();
  }

  /** VS Code draws the first change at once and holds the next for 200 ms, so they are gathered. */
  refresh(): void {
    this.redraw ??= setTimeout(() => {
      this.redraw = undefined;
      this.changed.fire(undefined);
    }, 10);
  }

  async show(): Promise<void> {
    await commands.executeCommand(`${treeView}.focus`);
  }

  async getChildren(parent?: ShownRow): Promise<ShownRow[]> {
    if (parent) {
      const { children = [] } = parent;
      return place(parent, typeof children === 'function' ? children : () => children);
    }
    const { folders } = this.editor;
    const [first] = folders;
    if (first && folders.length === 1) {
      return place({ folder: first, path: first.path }, () => rowsOf(first, this.parts));
    }
    if (folders.every(({ team }) => team.files.length === 0)) return [];
    return folders.map((folder) => this.folderRow(folder));
  }

  getTreeItem(row: ShownRow): TreeItem {
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    const opens = typeof row.children === 'function' || Boolean(row.children?.length);
    const color = row.color ? new ThemeColor(row.color) : undefined;
    return {
      id: row.path,
      label: oneLine(row.label),
      description: row.description && oneLine(row.description),
      tooltip: row.tooltip || undefined,
      iconPath: row.icon ? new ThemeIcon(row.icon, color) : undefined,
      contextValue: row.tags?.map((tag) => `<${tag}>`).join(''),
      collapsibleState: opens ? (row.expanded ? Expanded : Collapsed) : None,
      command: commandOf(row),
      accessibilityInformation: {
        label: oneLine([row.label, row.description].filter(Boolean).join(', ')),
      },
    };
  }

  private folderRow(folder: Folder): ShownRow {
    const isEmpty = folder.team.files.length === 0;
    return {
      id: folder.path,
      path: folder.path,
      folder,
      label: folder.name,
      icon: 'root-folder',
      tags: isEmpty ? ['folder', 'empty'] : ['folder'],
      expanded: true,
      children: isEmpty ? [] : () => rowsOf(folder, this.parts),
    };
  }
}

async function place(
  parent: Pick<ShownRow, 'folder' | 'path' | 'desk'>,
  list: () => readonly Row[] | Promise<readonly Row[]>,
): Promise<ShownRow[]> {
  let rows: readonly Row[];
  try {
    rows = await list();
  } catch (error) {
    const label = messageOf(error);
    rows = [{ id: 'error', label, tooltip: label, icon: 'error', color: 'list.errorForeground' }];
  }
  // VS Code drops the whole list if two ids are alike, and ids come from hand-written files.
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const repeats = seen.get(row.id) ?? 0;
    seen.set(row.id, repeats + 1);
    const path = `${parent.path}\n${row.id}\n${repeats}`;
    return { desk: parent.desk, ...row, folder: parent.folder, path };
  });
}

function commandOf(row: ShownRow): Command | undefined {
  const { click, label: title } = row;
  if (click === undefined) return undefined;
  if (typeof click === 'string') return { title, command: click, arguments: [row] };
  const line = (click.line ?? 1) - 1;
  const options = click.line === undefined ? {} : { selection: new Range(line, 0, line, 0) };
  return { title, command: 'vscode.open', arguments: [Uri.file(click.file), options] };
}

function oneLine(text: string): string {
  return text.slice(0, 300).replace(/\s+/g, ' ');
}
