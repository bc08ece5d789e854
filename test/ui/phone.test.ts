import { agent } from '../support/folder';
import { startStandIn } from '../support/phone';
import type { StandIn } from '../support/phone/stand-in';
import { expect, test, useEditor } from './support/editor';

let phone: StandIn;
const editor = useEditor({
  files: agent('chief'),
  async before() {
    await editor.json('trust');
    phone = await startStandIn('telegram', editor.env.DESKS_HOME!);
  },
});
test.afterAll(() => phone[Symbol.dispose]());

test('the guided command says what leaves, and pairs a phone by its code', async () => {
  await editor.resize(1100, 680);
  await editor.openSideBar();
  await editor.command('Desks: Connect a Phone…');
  await editor.pick('Telegram');
  await expect(editor.dialog).toContainText('These will leave this computer');
  await editor.screenshot('phone-consent');
  await editor.dialog.getByRole('button', { name: 'Continue' }).click();
  await editor.answer('@BotFather', phone.tokens[0]!);

  const code = editor.toast('to @shop_bot on Telegram');
  await expect(code).toBeVisible();
  await expect(editor.row('Phone')).toContainText('not paired yet');
  await editor.screenshot('phone-pairing');
  phone.write(/\d{5} \d{5}/.exec(await code.innerText())![0]);
  await expect(code).toBeHidden();
  await expect(editor.row('Phone')).toContainText('Telegram @shop_bot');
  await phone.next('Connected to shop.');
  await editor.screenshot('phone-connected');
});

test('a closed office and a revoked token are told, and disconnecting clears all', async () => {
  await editor.json('down');
  await expect(editor.row('Phone')).toContainText('not listening');
  await editor.reload();
  await expect(editor.row('Phone')).toContainText('Telegram @shop_bot');

  phone.revoke();
  await expect(editor.row(/^Messages do not get through/)).toBeVisible();
  await expect(editor.row('Phone')).toContainText("does not accept the bot's token");
  await editor.screenshot('phone-revoked');

  await editor.select(editor.row('Phone'));
  await expect(editor.quickPicks('Slack')).toBeVisible();
  await editor.page.keyboard.press('Escape');

  await editor.command('Desks: Disconnect the Phone');
  await expect(editor.row(/^Messages do not get through/)).toBeHidden();
  await expect(editor.row('Phone')).toBeHidden();
});
