import type { Disposable } from 'vscode';
import { shortHash } from '../../base/paths';
import { registerHidden, runCommand } from '../commands';
import type { ShownRow } from './row';

/**
 * VS Code forgets a command's arguments while it redraws the row, and drops a click that comes just
 * then. A busy team is redrawn all the time, so each row gets a command that needs no arguments.
 */
export class Clicks implements Disposable {
  private readonly byPath = new Map<string, { row: ShownRow; command: Disposable }>();

  /** The id of the command that does what a click on this row should. */
  commandFor(row: ShownRow): string {
    const { path } = row;
    const id = `_desks.click.${shortHash(path)}` as const;
    const command = this.byPath.get(path)?.command ?? registerHidden(id, () => this.click(path));
    this.byPath.set(path, { row, command });
    return id;
  }

  /** Forgets every row below `parent` that is not one of `children`, or below one of them. */
  keepOnly(parent: ShownRow | undefined, children: readonly ShownRow[]): void {
    const isWithin = (path: string, row: ShownRow): boolean =>
      `${path}\n`.startsWith(`${row.path}\n`);
    for (const [path, { command }] of this.byPath) {
      const isBelow = !parent || (path !== parent.path && isWithin(path, parent));
      if (!isBelow || children.some((child) => isWithin(path, child))) continue;
      command.dispose();
      this.byPath.delete(path);
    }
  }

  dispose(): void {
    this.keepOnly(undefined, []);
  }

  private async click(path: string): Promise<void> {
    const row = this.byPath.get(path)?.row;
    if (typeof row?.click === 'string') await runCommand(row.click, row);
  }
}
