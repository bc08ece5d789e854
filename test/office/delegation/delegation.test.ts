import path from 'node:path';
import { expect, test } from 'vitest';
import { runningOffice } from '../../../src/core/office/client/address';
import { usualFile } from '../../../src/features/delegation/records';
import { call, openTeam } from '../../support/fake/office';
import { xlsx } from '../../support/attachments';
import { agent, scratchFolder, writeFiles } from '../../support/folder';
import type { TestScript } from '../../support/office';
import { complete, setStatus } from '../../support/receiver';

const delegating: TestScript = ({ prompt, calls }) =>
  prompt.startsWith('Hand it over') && calls.length === 0
    ? call('mcp__desks__delegate', { task: 'Check the prices', waitMinutes: 60 })
    : 'Noted.';

test('the CLI prints the outcome of its own wait, and no office is needed', async () => {
  await using team = await openTeam({ trust: false });
  const listed = async () => JSON.parse((await team.runAlone(['--json', 'delegations'])).stdout);
  const first = team.runAlone(['--json', 'delegate', 'First', '--wait']);
  await expect.poll(() => team.has(usualFile)).toBe(true);
  const second = team.runAlone(['delegate', 'Second', '--wait', '5']);
  await expect.poll(() => listed()).toHaveLength(2);
  setStatus(team.folder, (await listed())[1].file, 'Declined\nreason: Too busy');
  expect(await second).toMatchObject({ code: 1, stdout: '"Second" was declined. Too busy\n' });

  complete(team.folder, usualFile, '결론: 좋음\n');
  const { code, stdout } = await first;
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { file: usualFile, status: 'completed', preview: '결론: 좋음' },
  ]);
  expect(runningOffice(team.state())).toBeUndefined();
});

test('a wait that times out exits with 1, and says so in the request', async () => {
  await using team = await openTeam({ trust: false });
  const { code, stdout } = await team.runAlone(['--json', 'delegate', 'Task', '--wait', '0.005']);
  expect([code, JSON.parse(stdout).status]).toEqual([1, 'timed-out']);
  expect(team.read(usualFile)).toContain('The wait timed out');
});

test('two tasks that begin alike each bring their own line to paste', async () => {
  await using team = await openTeam({ files: agent('chief'), script: delegating });
  await team.desks('ask', 'chief', 'Hand it over');
  await team.desks('ask', 'chief', 'Hand it over again');
  const files = (await team.desks('delegations')).map(({ file }: { file: string }) => file);
  expect(await team.desks('gate', 'list', '--notices')).toMatchObject(
    [0, 1].map((at) => ({ action: expect.stringContaining(files[at]) })),
  );
});

test('a read-only desk reviews in a fresh conversation, and its answer becomes the result', async () => {
  await using team = await openTeam({
    files: { ...agent('legal', 'tools: Read'), 'plan.md': 'A plan' },
    script: ({ prompt }) =>
      prompt.includes('fresh eyes') ? 'Sound.\n\n## Blockers\nNone' : 'Noted.',
  });
  await team.desks('ask', 'legal', 'Remember the blue folder');
  const { status, result } = await team.desks('review', 'plan.md', '--desk', 'legal');
  expect([status, team.read(result)]).toEqual(['completed', 'Sound.\n\n## Blockers\nNone\n']);
  const { everything } = team.requests.find(({ prompt }) => prompt.includes('fresh eyes'))!;
  expect(everything).toContain('plan.md');
  expect(everything).not.toContain('blue folder');
});

test('a desk is told an answer that was typed into the request, with CR line ends', async () => {
  await using team = await openTeam({ files: agent('chief'), script: delegating });
  await team.desks('ask', 'chief', 'Hand it over');
  const answered = `${team.read(usualFile).replace('status: pending', 'status: done')}\nAll fine.\n`;
  team.write({ [usualFile]: answered.replaceAll('\n', '\r') });
  await expect.poll(() => team.requests.at(-1)!.prompt).toContain('\n\n> All fine.');
});

test('the user answers by typing, once, and a result that was begun stays', async () => {
  await using team = await openTeam({ trust: false });
  const alone = (...words: string[]) => team.runAlone(['--json', ...words]);
  await alone('delegate', 'Check the prices');
  const begun = /ops\/results\/\S+\.md/.exec(team.read(usualFile))![0];
  writeFiles(team.folder, { [begun]: 'Half done' });

  const { stdout } = await alone('delegations', 'answer', usualFile, 'Tea is too cheap');

  expect(JSON.parse(stdout)).toMatchObject({ status: 'completed', preview: 'Tea is too cheap' });
  expect(team.read(begun)).toBe('Half done');
  expect((await alone('delegations', 'answer', usualFile, 'No, wait')).code).toBe(1);
});

test('the user answers with a file from elsewhere, which the desk is handed', async () => {
  using downloads = scratchFolder({ 'quote.xlsx': xlsx({ Quote: [['linen', 9]] }) });
  await using team = await openTeam({ files: agent('chief'), script: delegating });
  await team.desks('ask', 'chief', 'Hand it over');

  const result = path.join(downloads.path, 'quote.xlsx');
  await team.desks('delegations', 'answer', usualFile, '--result', result);

  await expect.poll(() => team.requests.at(-1)?.prompt).toContain('linen,9');
});
