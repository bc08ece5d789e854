import {
  commands,
  EventEmitter,
  window,
  type TreeDataProvider,
  type TreeItem,
  type TreeView,
} from 'vscode';
import { messageOf } from '../../base/errors';
import { setContext } from '../commands';
import type { Editor } from '../editor';
import type { Folder } from '../folder';
import { Disposables } from '../disposables';
import { treeView } from '../manifest';
import { Clicks } from './clicks';
import { RowFocus } from './focus';
import { appearanceOf, itemOf } from './item';
import { RedrawnRows } from './redrawn';
import type { Row, ShownRow, TreePart } from './row';
import { kindsOf } from './tags';
import { rowsOf } from './team-rows';

/** The Desks tree. Features add to it with `add`, and say with `refresh` when their part changed. */
export class Tree extends Disposables implements TreeDataProvider<ShownRow> {
  readonly view: TreeView<ShownRow>;
  readonly focus = this.keep(new RowFocus());
  readonly redrawn = new RedrawnRows();
  private readonly parts: TreePart[] = [];
  private readonly changed = this.keep(new EventEmitter<ShownRow[] | undefined>());
  /** The rows that VS Code was last given, by their parent; the top rows are under the tree itself. */
  private readonly listed = new WeakMap<object, Promise<ShownRow[]>>();
  private readonly clicks = this.keep(new Clicks());
  private redraw?: NodeJS.Timeout;
  private telling?: NodeJS.Timeout;
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly editor: Editor) {
    super();
    this.view = this.keep(window.createTreeView(treeView, { treeDataProvider: this }));
    this.keep(editor.onDidChange(() => this.refresh()));
    this.keep({ dispose: () => [this.redraw, this.telling].forEach(clearTimeout) });
  }

  /** Rows stand in the order in which their parts were added, unless one asks to be `first`. */
  add(part: TreePart, place: 'first' | 'last' = 'last'): void {
    if (place === 'first') this.parts.unshift(part);
    else this.parts.push(part);
    this.refresh();
  }

  /** VS Code draws the first change at once and holds the next for 200 ms, so they are gathered. */
  refresh(): void {
    this.telling ??= setTimeout(() => void this.tellPalette(), 200);
    this.redraw ??= setTimeout(() => {
      this.redraw = undefined;
      void this.changesBelow(undefined).then(async (rows) => {
        this.redrawn.add((await Promise.all(rows.map((row) => this.heldBelow(row)))).flat());
        if (rows.includes(undefined)) this.changed.fire(undefined);
        else if (rows.length > 0) this.changed.fire(rows as ShownRow[]);
      });
    }, 5);
  }

  async show(): Promise<void> {
    await commands.executeCommand(`${treeView}.focus`);
  }

  async getChildren(parent?: ShownRow): Promise<ShownRow[]> {
    const listing = this.list(parent);
    this.listed.set(parent ?? this, listing);
    const rows = await listing;
    this.clicks.keepOnly(parent, rows);
    return rows;
  }

  getTreeItem(row: ShownRow): TreeItem {
    return itemOf(row, this.clicks);
  }

  /**
   * Brings the rows that VS Code holds up to date, and gives those that it must draw again. Drawing
   * all of them at each change would close tooltips and lose clicks while a team is busy.
   */
  private async changesBelow(parent: ShownRow | undefined): Promise<(ShownRow | undefined)[]> {
    const held = await this.listed.get(parent ?? this);
    if (!held) return [];
    const fresh = await this.list(parent);
    if (held.length !== fresh.length || held.some(({ path }, at) => path !== fresh[at]?.path)) {
      return [parent];
    }
    const changes = held.map(async (row, at) => {
      const before = appearanceOf(row);
      for (const key of Object.keys(row)) Reflect.deleteProperty(row, key);
      Object.assign(row, fresh[at]);
      return appearanceOf(row) === before ? this.changesBelow(row) : [row];
    });
    return (await Promise.all(changes)).flat();
  }

  /** The palette follows the rows even while the tree is out of sight. */
  private async tellPalette(): Promise<void> {
    this.telling = undefined;
    const lists = this.editor.folders.map((folder) =>
      place({ folder, path: '' }, () => rowsOf(folder, this.parts)),
    );
    setContext('desks.rows', kindsOf((await Promise.all(lists)).flat()));
  }

  private async heldBelow(parent: ShownRow | undefined): Promise<ShownRow[]> {
    const held = (await this.listed.get(parent ?? this)) ?? [];
    return [...held, ...(await Promise.all(held.map((row) => this.heldBelow(row)))).flat()];
  }

  private async list(parent?: ShownRow): Promise<ShownRow[]> {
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
