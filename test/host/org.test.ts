import assert from 'node:assert/strict';
import path from 'node:path';
import * as vscode from 'vscode';
import { writeFiles } from '../support/folder';
import { manyDesks } from '../support/many-desks';

/** Settles when the file's findings, as `rule: marked text`, are these. */
function untilFindings(document: vscode.TextDocument, wanted: string[]) {
  const areThere = () =>
    vscode.languages
      .getDiagnostics(document.uri)
      .map(({ code, range }) => `${code}: ${document.getText(range)}`)
      .join() === wanted.join();
  return new Promise<void>((resolve) => {
    const timer = setInterval(() => {
      if (!areThere()) return;
      clearInterval(timer);
      resolve();
    }, 2);
  });
}

describe('checks in the editor', () => {
  it('follow typing in a team of 200, at the exact range, and mend it in place', async () => {
    const folder = vscode.workspace.workspaceFolders![0]!.uri.fsPath;
    const text = '\uFEFF---\r\nname: tax\r\ndescription: 세금 😀 #1 순위\r\ntools: Read\r\n---\r\n';
    writeFiles(folder, { ...manyDesks(200), '.claude/agents/tax.md': text });
    await vscode.extensions.getExtension('desks.desks')!.activate();
    const document = await vscode.workspace.openTextDocument(
      path.join(folder, '.claude/agents/tax.md'),
    );
    const editor = await vscode.window.showTextDocument(document);
    await untilFindings(document, ['misread: #1 순위']);

    await editor.edit((edit) => edit.insert(document.lineAt(3).range.end, ', Grepp'));
    await untilFindings(document, ['misread: #1 순위', 'unknown-tool: Grepp']);

    const [fix] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      document.lineAt(2).range,
    );
    // Written after the fix was offered.
    await editor.edit((edit) => edit.insert(new vscode.Position(1, 0), 'color: red\r\n'));
    await vscode.commands.executeCommand(fix!.command!.command, ...fix!.command!.arguments!);
    await untilFindings(document, ['unknown-tool: Grepp']);
    assert.deepEqual(document.getText().split('\r\n').slice(1, 4), [
      'color: red',
      'name: tax',
      'description: "세금 😀 #1 순위"',
    ]);
    await document.save();
  });
});
