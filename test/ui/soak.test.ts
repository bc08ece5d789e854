import { soakFiles, soakModel, soakRounds } from '../support/soak/plan';
import { realProcesses } from '../support/soak/real-processes';
import { Soak } from '../support/soak/soak';
import { expect, test, useEditor } from './support/editor';

// `DESKS_TEST_ROUNDS=200 npm test -- ui soak` is the long form.
const rounds = soakRounds(4, ['desk', 'office', 'client', 'client']);

const model = soakModel();
const editor = useEditor({
  files: soakFiles,
  script: model.script,
  before: (editor) => editor.json('trust'),
});

let endedWindows = 0;

async function endWindow() {
  if (endedWindows++ % 2 === 1) return editor.reload();
  await editor.quit();
  await editor.launch();
}

test(`${rounds.length} rounds of killing desks, the office and the window lose nothing and double nothing`, async () => {
  test.setTimeout(180_000 + rounds.length * 30_000);
  const soak = new Soak(
    {
      folder: editor.folder,
      home: editor.home,
      env: editor.env,
      requests: editor.requests,
      read: (file) => editor.read(file),
      desks: (...words) => editor.json(...words),
      run: (words) => editor.cli(...words),
    },
    model,
    realProcesses(),
  );

  await soak.play(rounds, async (desk, text) => {
    const input = await editor.talkTo(desk, text);
    await expect(input).toHaveValue('');
    const kill = async () => {
      // The window ends in mid-send. This one may be lost, but never doubled.
      await input.fill(`last words of ${text}`);
      await input.press('Enter');
      await endWindow();
    };
    return { isSent: true, kill };
  });

  await editor.openSideBar();
  await expect(editor.row('Team')).toContainText('started');
  await expect(editor.statusItem('status')).not.toContainText('working');
  console.log(await soak.check());
});
