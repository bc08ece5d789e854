import { setTimeout as delay } from 'node:timers/promises';
import { commands } from 'vscode';
import { registerHidden } from '../commands';
import { Disposables } from '../disposables';
import { treeView } from '../manifest';
import type { ShownRow } from './row';

const patienceMs = 3000;
const receiver = '_desks.focusedRow';

/**
 * Finds the row that has the focus, which a right-click gives it. No stable API tells, so this has
 * the workbench call us with the argument that it gives to the tree's title buttons.
 */
export class RowFocus extends Disposables {
  private told?: ShownRow;

  constructor() {
    super();
    const hear = (row?: ShownRow): void => {
      this.told = row;
    };
    this.keep(registerHidden(receiver, hear));
  }

  /** Waits for a redraw to end. Gives `undefined` if the row has not come back by then. */
  async row(): Promise<ShownRow | undefined> {
    const deadline = Date.now() + patienceMs;
    while (Date.now() < deadline) {
      const row = await this.ask();
      if (row?.folder) return row;
      await delay(25);
    }
    return undefined;
  }

  private async ask(): Promise<ShownRow | undefined> {
    const args = [{ $treeViewId: treeView, $focusedTreeItem: true }];
    this.told = undefined;
    await commands.executeCommand('runCommands', { commands: [{ command: receiver, args }] });
    return this.told;
  }
}
