import { layOutSample } from '../../../scripts/sample';
import { tourLines } from '../../support/story';
import { expect, test, useEditor } from '../support/editor';

// The steps of sample/README.md, as `npm start` offers them.
const editor = useEditor({
  env: { DESKS_REHEARSAL: '1' },
  before: ({ folder }) => layOutSample(folder),
});
test.afterAll(() => expect(editor.requests).toEqual([]));

const { goal, budget } = tourLines();
const whileDesksWork = { timeout: 90_000 };
const today = () => editor.webview(0, 'desks');
const part = (name: string) => today().getByRole('region', { name, exact: true });
const button = (name: string) => today().getByRole('button', { name, exact: true });
const result = (name: string) => part('Done since you last looked').getByRole('article', { name });
const box = () => today().getByLabel('Message chief');
/** Each need's card stays until it is answered, so a third would stop the story or be left over. */
const waiting = () => part('Needs you').getByRole('region');

test('the window opens on the team, Today and the tour', async () => {
  const tour = editor.webview(0, 'vscode.markdown');
  // A browser's first webview installs a service worker, which is slow on a busy machine.
  await tour.getByRole('heading', { name: 'A two-minute tour' }).waitFor({ timeout: 90_000 });
  await expect(editor.sideBar.getByRole('treeitem').first()).toContainText('Today');
  await expect(part('Needs you')).toContainText('Nothing needs you.');
  await editor.screenshot('tour-start');
  await button('Start Team').click();
  await editor.dialog.getByRole('button', { name: 'Trust and Allow Edits' }).click();
  await expect(button('Start Team')).toBeHidden();
});

test('a goal becomes tickets, and one question comes back', async () => {
  await box().fill(goal);
  await box().press('Enter');
  await expect(waiting()).toHaveText([/Which colour should the apron be/], whileDesksWork);
  await expect(part('Goals')).toContainText(/0 of 3 done.*due March 1/, whileDesksWork);
  await expect(part('chief')).toContainText('I will tell you when it is ready.', whileDesksWork);
  expect(await editor.accessibilityFaults(0)).toEqual([]);
});

test('the budget changes midway, and the desk works to the new one', async () => {
  await box().fill(budget);
  await box().press('Enter');
  await expect(part('chief')).toContainText('a budget of $600', whileDesksWork);
  await editor.screenshot('tour-question');
  await today().getByRole('radio', { name: 'Indigo' }).check();
  await button('Answer').click();
  await expect(result('Find a maker')).toContainText(
    '$600 buys 40 aprons in Indigo',
    whileDesksWork,
  );
});

test('the chief adds what is missing, and publishing waits for the user', async () => {
  await expect(part('Approve a plan')).toContainText('gate recommends approval', whileDesksWork);
  await expect(waiting()).toHaveText([/Approve a plan/, /Order 40 aprons/]);
  await expect(part('Goals')).toContainText('3 of 4 done');
  await editor.screenshot('tour-approval');
  await button('Approve Once').click();
});

test("it ends with the chief's summary and the user's dated task", async () => {
  await expect(part('chief')).toContainText('The apron is ready to launch.', whileDesksWork);
  await expect(result('Launch a linen apron')).toContainText('the announcement is out');
  await expect(waiting()).toHaveText([/Order 40 aprons.*due February 15/]);
  await expect(editor.statusItem('status')).toContainText('1 needs you');
  await expect(part('At work')).toContainText('Nobody is working now.', whileDesksWork);
  await editor
    .tab('README')
    .getByRole('button', { name: /^Close/ })
    .click();
  await editor.resize(1100, 680);
  await editor.screenshot('today');
});

test('a result is taken back', async () => {
  const price = result('Set the price');
  await expect(price).toContainText('apron-price.md');
  await price.getByRole('button', { name: 'Undo' }).click();
  await expect(price).toContainText('undone');
  expect(() => editor.read('output/growth/apron-price.md')).toThrow('ENOENT');
});
