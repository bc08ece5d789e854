import { claudeBinary } from '../support/claude';
import { agent } from '../support/folder';
import { expect, test, useEditor } from './support/editor';

const editor = useEditor({
  files: { ...agent('총괄'), ...agent('구매') },
  language: 'ko',
  env: { DESKS_CLAUDE: undefined, DESKS_REHEARSAL: '1' },
  before: (editor) => editor.json('trust'),
});

test('with no Claude Code, the tree says so in Korean, and offers a way to get it', async () => {
  await editor.openSideBar();
  await expect(editor.row('구매')).toContainText('잠자는 중');
  await editor.expand(editor.row('Claude Code를 찾지 못함'));
  await expect(editor.row('Claude Code 받기…')).toBeVisible();
});

test('a desk runs the Claude Code that the setting names, and the CLI agrees', async () => {
  editor.configure({ 'desks.claudePath': claudeBinary('oldest') });
  await expect(editor.row('Claude Code 2.1.241').first()).toBeVisible();
  expect((await editor.json('doctor')).selected.version).toBe('2.1.241');

  await editor.row('구매').click();
  await editor.webview().getByLabel('구매에게 메시지').fill('견적을 받아 주세요');
  await editor.webview().getByRole('button', { name: '보내기' }).click();
  await expect(editor.webview().locator('.markdown').first()).toContainText('견적을 받아 주세요');
});

test('a desk that runs an older Claude Code than is installed is offered a restart', async () => {
  editor.configure({ 'desks.claudePath': claudeBinary('newest') });
  const outdated = editor.row(/구매.*2\.1\.241/);
  await outdated.waitFor();
  await editor.screenshot('desks-korean');
  await editor.inlineAction(outdated, /Restart Desk|데스크 다시 시작/);
  await expect(outdated).toHaveCount(0);
});

test("`desks` in the editor's terminal is told the editor's language", async () => {
  await editor.command('Terminal: Create New Terminal');
  await expect(editor.terminal).toContainText('shop');
  await editor.page.locator('.terminal-wrapper.active').click();
  await editor.page.keyboard.type('echo "language=$DESKS_LANGUAGE"\n');
  await expect(editor.terminal).toContainText('language=ko');
});
