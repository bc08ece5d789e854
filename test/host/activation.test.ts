import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import * as vscode from 'vscode';

describe('opening a folder', () => {
  it('activates Desks and writes nothing into the folder', async () => {
    const extension = vscode.extensions.getExtension('desks.desks')!;
    await extension.activate();
    assert.ok(extension.isActive);
    const folder = vscode.workspace.workspaceFolders![0]!.uri.fsPath;
    assert.deepEqual(readdirSync(folder), ['.claude']);
    assert.deepEqual(readdirSync(`${folder}/.claude`), ['agents']);
  });
});
