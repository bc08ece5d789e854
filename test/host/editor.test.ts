import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { preferences } from '../../src/core/preferences';
import type { Editor } from '../../src/editor/editor';
import type { ShownRow } from '../../src/editor/tree/row';
import type { TestApi } from '../../src/extension';
import { editText } from '../../src/base/text';
import { isUnsaved } from '../../src/base/unsaved';
import { officeTopic } from '../../src/core/desk/operations';
import { trust } from '../../src/core/team/operations';
import { agent, writeFiles } from '../support/folder';

async function until(isSo: () => unknown) {
  while (!(await isSo())) await delay(20);
}

describe('the editor', () => {
  const extension = vscode.extensions.getExtension<TestApi>('desks.desks')!;
  let editor: Editor;
  const folder = () => editor.folders[0]!;
  const labelsBelow = async (parent?: ShownRow): Promise<string[]> => {
    const rows = await editor.tree.getChildren(parent);
    const below = await Promise.all(rows.map(labelsBelow));
    return [...rows.map(({ label }) => label), ...below.flat()];
  };

  before(async () => {
    editor = await (await extension.activate()).editor;
  });

  it('registers and handles exactly the commands of its manifest', async () => {
    const { commands, views } = extension.packageJSON.contributes;
    const declared = commands.map(({ command }: { command: string }) => command).sort();
    const ofViews = (id: string) =>
      views.desks.some((view: { id: string }) => id.startsWith(`${view.id}.`));
    const registered = (await vscode.commands.getCommands()).filter(
      (id) => id.startsWith('desks.') && !ofViews(id),
    );
    assert.deepEqual(registered.sort(), declared);
    assert.deepEqual(
      editor.commands.handled.sort(),
      declared.filter((id: string) => !id.endsWith('.fromRowMenu')),
    );
  });

  it('starts no office until the user acts', () => {
    assert.equal(folder().office.isRunning, false);
  });

  it('shows a definition as soon as it is saved', async () => {
    writeFiles(folder().path, agent('経理'));
    await until(async () => (await labelsBelow()).includes('経理'));
  });

  it('keeps Desks from writing over unsaved typing, until it is saved', async () => {
    const file = path.join(folder().path, 'notes.md');
    writeFiles(folder().path, { 'notes.md': 'one\n' });
    const typing = await vscode.window.showTextDocument(vscode.Uri.file(file));
    await typing.edit((edit) => edit.insert(new vscode.Position(1, 0), 'two\n'));
    await until(() => isUnsaved(file));
    await assert.rejects(
      editText(file, () => 'lost'),
      /unsaved changes/,
    );
    await typing.document.save();
    await until(() => !isUnsaved(file));
    await editText(file, (text) => `${text}three\n`);
    assert.equal(readFileSync(file, 'utf8'), 'one\ntwo\nthree\n');
  });

  it("finds a context menu's row again when a redraw has lost it", async () => {
    await until(async () => {
      await editor.tree.show();
      await vscode.commands.executeCommand('list.focusDown');
      return (await editor.tree.focus.row())?.desk === 'content';
    });
    await vscode.commands.executeCommand('desks.openDefinition.fromRowMenu', undefined);
    assert.equal(path.basename(vscode.window.activeTextEditor!.document.fileName), 'content.md');
  });

  it('hands its settings to the office and the CLI', async () => {
    await vscode.workspace
      .getConfiguration()
      .update('desks.maxAwake', 3, vscode.ConfigurationTarget.Global);
    await until(() => preferences().read().maxAwake === 3);
  });

  it('shows desks asleep when the office is killed, and starts another at the next act', async () => {
    const chief = () => folder().statusOf('chief');
    await folder().call(trust, { trusted: true, edits: false });
    await vscode.commands.executeCommand('desks.start', { desk: 'chief' });
    await until(() => chief().state === 'idle');

    process.kill(folder().office.latest(officeTopic)!.pid, 'SIGKILL');
    await until(() => chief().state === 'asleep');
    await vscode.commands.executeCommand('desks.start', { desk: 'chief' });
    await until(() => chief().state === 'idle');

    const { pid } = chief().process!;
    await vscode.commands.executeCommand('desks.closeOffice');
    assert.throws(() => process.kill(pid, 0), { code: 'ESRCH' });
    await until(() => !folder().office.isRunning);
  });
});
