import assert from 'node:assert/strict';
import path from 'node:path';
import * as vscode from 'vscode';
import type { TestApi } from '../../src/extension';
import { realPath } from '../../src/base/paths';
import { Deposit } from '../../src/features/handoff/deposit';
import { writeFiles } from '../support/folder';

describe('a handoff whose desk is running a command', () => {
  it('has the prohibitions that the user saves, and is not questioned about the others', async () => {
    const extension = vscode.extensions.getExtension<TestApi>('desks.desks')!;
    const folder = (await (await extension.activate()).editor).folders[0]!.path;
    const text = '- Never pay early\n';
    writeFiles(folder, { 'desks/chief/HANDOFF.md': text });
    const file = realPath(path.join(folder, 'desks/chief/HANDOFF.md'));
    const deposit = new Deposit(file);
    await deposit.add(text);

    const document = await vscode.workspace.openTextDocument(file);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(document.uri, document.lineAt(0).range, '- Never pay late');
    await vscode.workspace.applyEdit(edit);
    await document.save();
    assert.equal(await deposit.settle(''), '- Never pay late\n');
  });
});
