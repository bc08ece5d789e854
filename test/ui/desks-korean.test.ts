import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { claudeBinary } from '../support/claude';
import { agent } from '../support/folder';
import { expect, test, useEditor } from './support/editor';

const bin = () => path.join(editor.home, 'bin');

const editor = useEditor({
  files: { ...agent('총괄'), ...agent('구매') },
  language: 'ko',
  env: { DESKS_CLAUDE: undefined, DESKS_REHEARSAL: '1' },
  async before({ env }) {
    mkdirSync(bin());
    env.PATH += path.delimiter + bin();
    await editor.json('trust');
  },
});

test('with no Claude Code, the tree says so in Korean, and offers a way to get it', async () => {
  await editor.openSideBar();
  await expect(editor.row('구매')).toContainText('잠자는 중');
  await editor.expand(editor.row('Claude Code를 찾지 못함'));
  await editor.select(editor.row('Claude Code 받기…'));
  await editor.pick('이미 있음');
  await expect(editor.quickPicks()).toHaveText([/자동/, /찾아보기/]);
  await editor.page.keyboard.press('Escape');
});

test('a desk runs the Claude Code that the setting names, and the CLI agrees', async () => {
  editor.configure({ 'desks.claudePath': claudeBinary('oldest') });
  await expect(editor.row('Claude Code 2.1.241').first()).toBeVisible();
  expect((await editor.json('doctor')).selected.version).toBe('2.1.241');

  await editor.select(editor.row('구매'));
  await editor.webview().getByLabel('구매에게 메시지').fill('견적을 받아 주세요');
  await editor.webview().getByRole('button', { name: '보내기' }).click();
  await expect(editor.webview().locator('.markdown').first()).toContainText('견적을 받아 주세요');
});

test('a desk that runs an older Claude Code than is installed is offered a restart', async () => {
  symlinkSync(claudeBinary('newest'), path.join(bin(), 'claude'));
  await editor.command('Desks: Choose Which Claude Code to Use…');
  await editor.pick(bin());
  const outdated = editor.row(/구매.*2\.1\.241/);
  await outdated.waitFor();
  await editor.screenshot('desks-korean');
  await editor.inlineAction(outdated, /Restart Desk|데스크 다시 시작/);
  await expect(outdated).toHaveCount(0);

  const { version } = (await editor.json('doctor')).selected;
  expect(version).not.toBe('2.1.241');
  await editor.json('ask', '구매', '준비됐나요?');
  await expect(editor.row('구매').filter({ hasText: '실행 중인 데스크' })).toContainText(version);
  await editor.command('Desks: Show Versions');
  await expect(editor.quickPicks('실행 중인 데스크')).toContainText(version);
  await expect(editor.quickPicks('확장 호스트')).toContainText('VS Code');
});

test("`desks` in the editor's terminal is told the editor's language", async () => {
  await editor.command('Terminal: Create New Terminal');
  await expect(editor.terminal).toContainText('shop');
  await editor.page.locator('.terminal-wrapper.active').click();
  await editor.page.keyboard.type('echo "language=$DESKS_LANGUAGE"\n');
  await expect(editor.terminal).toContainText('language=ko');
});
