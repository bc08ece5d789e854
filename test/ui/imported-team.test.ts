import { readdirSync } from 'node:fs';
import path from 'node:path';
import {
  companyLesson,
  importedChief,
  importedDesks,
  importedTeam,
  importedTickets,
  withLongHandoffs,
} from '../support/imported-team';
import { askDesk, call, questionId } from '../support/office';
import { finish, isRouting, ticketOf, update } from '../support/queue';
import { withRemote } from '../support/remote';
import { expect, test, useEditor } from './support/editor';

let remote: ReturnType<typeof withRemote>;
const routing = importedTickets.flatMap(({ id, routedTo }) =>
  routedTo ? [update(id, { owner: routedTo })] : [],
);

function workOn(id: string, desk: string) {
  const file_path = path.join(editor.folder, 'output', desk, '결과', `${id}.md`);
  return [
    call('Read', { file_path: path.join(editor.folder, 'data/orders.csv') }),
    call('Bash', { command: `mkdir -p output/${desk}/결과 && wc -l data/orders.csv` }),
    call('Bash', { command: 'sh scripts/total.sh' }),
    askDesk('quality', `${id}: 최근 불량률은 얼마인가요?`),
    call('Write', { file_path, content: `# ${id}\n` }),
    call('mcp__desks__update_handoff', { done: [`${id} 결과 저장`] }),
    finish(id),
  ];
}

const editor = useEditor({
  files: importedTeam(),
  language: 'ko',
  before({ folder, home }) {
    remote = withRemote(folder, home);
    remote.git('add', '-A');
    remote.commit();
  },
  script(request) {
    const { prompt, calls, desk = '' } = request;
    const [asked] = /T-\d+/.exec(prompt) ?? [];
    if (questionId(request)) return `${asked}: 0.8%입니다.`;
    // While eight desks are awake, an answer comes later, as a message.
    if (calls.at(-1)?.text.startsWith('PENDING')) return '답을 기다립니다.';
    if (prompt.includes('0.8%'))
      return workOn(asked!, desk).slice(4)[calls.length] ?? '끝냈습니다.';
    const id = ticketOf(request);
    const steps = isRouting(request) ? routing : id ? workOn(id, desk) : [];
    return steps[calls.length] ?? '끝냈습니다.';
  },
});

/** Every dialog and notification that the window has shown. */
const shown = () => editor.page.evaluate<string[]>('[...shown.values()]');
const needs = (): Promise<{ id: string; title: string }[]> =>
  editor.json('gate', 'list', '--notices');

test('19 agents appear as they are, and nothing is asked or written', async () => {
  await editor.page.evaluate(`
    globalThis.shown = new Map();
    new MutationObserver(() => {
      for (const box of document.querySelectorAll('.monaco-dialog-box, .notification-toast')) {
        const text = box.textContent || '';
        if (text || !shown.has(box)) shown.set(box, text);
      }
    }).observe(document.body, { childList: true, subtree: true })`);
  await editor.openSideBar();
  await expect(editor.row(importedChief)).toContainText('잠자는 중');
  expect(await editor.json('list')).toHaveLength(importedDesks.length);
  await editor.screenshot('imported-opened');
  expect(remote.git('status', '--porcelain')).toBe('');
  expect(await shown()).toEqual([]);
});

test('the team finishes ten tickets with three prompts, and waits for only the first', async () => {
  test.setTimeout(280_000);
  await editor.sideBar.hover();
  await editor.sideBar
    .getByRole('button', { name: /Start Team|팀 시작/ })
    .first()
    .click();
  await expect(editor.dialog).toContainText(new RegExp(`${importedChief}.*설 선물 뉴스레터`));
  await editor.screenshot('imported-start');
  await editor.dialog.getByRole('button', { name: '신뢰하고 편집 허용' }).click();

  const isDone = ({ id }: { id: string }) => editor.read(`queue/${id}.md`).includes('status: 완료');
  const isHeldUp = async () => (await shown()).length > 3;
  await expect
    .poll(async () => importedTickets.every(isDone) || (await isHeldUp()), { timeout: 200_000 })
    .toBe(true);
  await editor.screenshot('imported-done');
  expect((await needs()).map(({ title }) => title).sort()).toEqual([
    expect.stringContaining('SessionEnd'),
    expect.stringContaining(`인수인계 ${withLongHandoffs.length}개`),
  ]);
  expect((await shown()).length, (await shown()).join('\n')).toBeLessThanOrEqual(3);

  const calls = editor.requests.flatMap((request) => request.calls);
  expect(calls.filter(({ isError }) => isError)).toEqual([]);
  for (const { id, owner, routedTo } of importedTickets) {
    const desk = owner ?? routedTo;
    const last = editor.requests.findLast((request) => ticketOf(request) === id)!;
    expect(last.system).toContain(companyLesson);
    expect(last.system).toContain(`${desk}: 숫자는 원본과`);
    expect(last.calls[2]!.text).toBe('70000');
    const heard = editor.requests.findLast(
      (request) => request.desk === desk && request.everything.includes(`${id}: 0.8%`),
    );
    expect(heard, id).toBeDefined();
    expect(editor.read(`output/${desk}/결과/${id}.md`)).toBe(`# ${id}\n`);
    expect(editor.read(`output/${desk}/HANDOFF.md`)).toContain(`${id} 결과 저장`);
  }
  expect(remote.pushes()).toBe(0);
});

test('one click distills every long handoff, and one lets the hook push again', async () => {
  await editor.select(editor.row(/인수인계 \d+개/));
  const page = editor.webview();
  await expect(page.getByText('output/회계/HANDOFF.md')).toBeVisible();
  await editor.screenshot('imported-needs');
  await page.getByRole('button', { name: '정리', exact: true }).click();
  for (const desk of withLongHandoffs) {
    await expect.poll(() => editor.read(`output/${desk}/HANDOFF.md`).length).toBeLessThan(10_000);
    expect(readdirSync(path.join(editor.folder, 'output', desk)).join()).toContain('archive');
  }
  await expect(page.getByText('인수인계 5개를 정리했습니다')).toBeVisible();
  await page.getByRole('button', { name: '닫기', exact: true }).click();

  await page.getByRole('button', { name: '훅 허용' }).click();
  await expect.poll(needs).toEqual([]);
  await editor.json('ask', 'design', '배너는 준비됐나요?');
  await editor.json('stop', 'design');
  await expect.poll(remote.pushes).toBeGreaterThan(0);
  expect(await needs()).toEqual([]);
  expect((await shown()).length).toBeLessThanOrEqual(3);
});
