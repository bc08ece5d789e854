import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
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

describe('a handoff that the user and its desk both change', () => {
  const text =
    '# Notes\n\n## Prohibitions\n\n- Never pay early\n\n## Next steps\n\n- [ ] Call Kim\n- Order boxes\n\n## Done\n\n- Never ship on Sunday\n';
  const withRule = (before: string, rule = 'Never sign') =>
    before.replace('- Never pay early\n', `$&- ${rule}\n`);
  let count = 0;

  async function open(content = text) {
    const extension = vscode.extensions.getExtension<TestApi>('desks.desks')!;
    const folder = (await (await extension.activate()).editor).folders[0]!.path;
    const name = `notes${++count}/HANDOFF.md`;
    const write = (written: string) => writeFiles(folder, { [name]: written });
    write(content);
    const editor = await vscode.window.showTextDocument(vscode.Uri.file(path.join(folder, name)));
    const read = () => readFileSync(editor.document.fileName, 'utf8');
    return { editor, document: editor.document, write, read };
  }

  const actions: [words: string, title: string, result: RegExp][] = [
    ['Call Kim', 'Mark as done', /\[x\] Call Kim/],
    ['Order boxes', 'Pin', /📌.*Order boxes|Order boxes.*📌/],
    ['Never ship', 'Make it a prohibition', /Never ship[^]*## Next steps/],
    ['Order boxes', 'Move to the archive', /Call Kim\n\n## Done/],
    ['Order boxes', 'Make a ticket', /Order boxes \(ticket/],
  ];
  for (const [words, title, result] of actions) {
    it(`keeps what the desk wrote while "${title}" was on offer`, async () => {
      const { document, write } = await open();
      const at = document.positionAt(text.indexOf(words));
      const offered = await vscode.commands.executeCommand<vscode.CodeAction[]>(
        'vscode.executeCodeActionProvider',
        document.uri,
        new vscode.Range(at, at),
      );
      write(withRule(text));
      while (!document.getText().includes('Never sign')) {
        await vscode.commands.executeCommand('workbench.action.files.revert');
        await delay(20);
      }
      const { command } = offered.find((action) => action.title.startsWith(title))!;
      await vscode.commands.executeCommand(command!.command, ...command!.arguments!);
      assert.match(document.getText(), result);
      assert.match(document.getText(), /- Never sign\n/);
    });
  }

  for (const [kind, asSaved] of [
    ['as it is', (plain: string) => plain],
    ['with CRLF and a BOM', (plain: string) => `\uFEFF${plain.replaceAll('\n', '\r\n')}`],
  ] as const) {
    it(`saves typing that began before the editor heard of the desk's write, ${kind}`, async () => {
      const { editor, document, write, read } = await open(asSaved(text));
      let expected = text;
      for (const round of ['one', 'two']) {
        const end = document.positionAt(document.getText().indexOf('Call Kim') + 'Call Kim'.length);
        await editor.edit((edit) => edit.insert(end, ` ${round}`));
        expected = withRule(expected, `Never ${round}`);
        write(asSaved(expected));
        assert.equal(await document.save(), true);
        expected = expected.replace('Call Kim', `$& ${round}`);
        assert.equal(read(), asSaved(expected));
      }
    });
  }
});
