import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { ShownRow } from '../../src/editor/tree/row';
import type { TestApi } from '../../src/extension';

// VS Code hands over `undefined` for a row that it has forgotten, and so do these tests.
describe("a row's button that is clicked while the row above is redrawn", () => {
  let editor: Awaited<TestApi['editor']>;
  const opened: string[] = [];
  const click = () => vscode.commands.executeCommand('desks.queue.openFile', undefined, undefined);

  /** Shows a section with these tickets, and then has it redrawn. */
  async function redraw(...tickets: string[]) {
    let description = '';
    let isListed = false;
    const children = () => {
      isListed = true;
      return tickets.map((id) => ({ id, label: id, tags: ['ticket'] }));
    };
    const id = tickets.join();
    editor.tree.add({ sections: () => [{ id, label: id, description, expanded: true, children }] });
    while (!isListed) await delay(20);
    description = 'changed';
    editor.tree.refresh();
    await new Promise((resolve) => editor.tree.onDidChangeTreeData(resolve));
  }

  before(async () => {
    editor = await (
      await vscode.extensions.getExtension<TestApi>('desks.desks')!.activate()
    ).editor;
    editor.commands.handle('desks.queue.openFile', (row: ShownRow) => opened.push(row.label));
    await editor.tree.show();
  });

  it('acts on the only row that has that button', async () => {
    await redraw('Linen');
    await click();
    assert.deepEqual(opened.splice(0), ['Linen']);
  });

  it('asks which one was meant if several have it', async () => {
    await redraw('Oak', 'Tea');
    const clicked = click();
    await delay(500);
    assert.deepEqual(opened, []);
    while (opened.length === 0) {
      await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
      await delay(20);
    }
    await clicked;
    assert.equal(opened.length, 1);
  });
});
