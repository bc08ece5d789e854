// `use-release.ts` tells what was done with release 0.1.0 to make the fixture.
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { stateFolder } from '../../src/base/state';
import { deskFolder } from '../../src/core/desk/conversations';
import { readHistory } from '../../src/core/desk/history';
import { verificationStore } from '../../src/core/exchange/verification';
import { webhookStore } from '../../src/features/job/webhook';
import { writeFiles } from '../support/folder';
import { call, openTeam, type TestScript } from '../support/office';
import { withRemote } from '../support/remote';
import { filesIn, restoreFixture } from './fixture';

async function openOldTeam(script?: TestScript) {
  const team = await openTeam({ trust: false, script, env: { TZ: 'UTC' } });
  const leftAt = restoreFixture(path.dirname(team.folder));
  vi.stubEnv('DESKS_HOME', team.env.DESKS_HOME);
  const stopClock = `Date.now = () => ${leftAt}`;

  return {
    ...team,
    /** Runs the CLI at the moment that the release left off, for what depends on the day. */
    async desksThen(...words: string[]) {
      const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(stopClock)}`;
      return JSON.parse((await team.run(['--json', ...words], { env: { NODE_OPTIONS } })).stdout);
    },
    ticket: async (title: string) =>
      (await team.desks('queue', 'list')).find((ticket) => ticket.title === title),
    async [Symbol.asyncDispose]() {
      await team.run(['down']);
      const damaged = filesIn(team.env.DESKS_HOME).filter((file) => file.endsWith('.damaged'));
      await team[Symbol.asyncDispose]();
      expect(damaged).toEqual([]);
    },
  };
}

const having = (...items: object[]) =>
  expect.arrayContaining(items.map((item) => expect.objectContaining(item)));

test('the team, tickets, decisions and delegations read as they were left, and stay untouched', async () => {
  await using team = await openOldTeam();
  const contents = () => filesIn(team.folder).map((file) => [file, readFileSync(file, 'utf8')]);
  const before = contents();

  const names = (await team.desks('list')).map(({ name }) => name);
  expect(names).toEqual(['chief', 'legal', 'sourcing', '영업']);
  const [lease, ...others] = await team.desks('queue', 'list');
  expect(lease).toMatchObject({ title: 'Sign the lease', owner: 'user', priority: 'urgent' });
  expect(others).toHaveLength(3);
  expect(others).toEqual(
    having(
      { title: 'Get quotes', status: 'done', check: 'node -p 1', proof: 'verified' },
      { title: '가격표 만들기', status: 'open', owner: '영업', blockedBy: [lease.id] },
      { title: 'Ponder the logo', status: 'doing', owner: 'chief' },
    ),
  );
  expect(await team.desks('queue', 'search', 'Three quotes')).toMatchObject([
    { title: 'Get quotes' },
  ]);
  expect(await team.desks('decide', 'list')).toMatchObject([
    { title: 'We ship by sea', status: 'standing', body: expect.stringContaining('four times') },
  ]);
  expect(await team.desks('delegations')).toMatchObject([
    { title: 'Photograph the aprons', status: 'pending' },
    { title: 'Translate the label', status: 'pending', desk: 'chief' },
  ]);
  expect(contents()).toEqual(before);
});

test('exchanges, histories, notices and round trips are all there', async () => {
  await using team = await openOldTeam();

  const exchanges = await team.desks('exchanges');
  expect(exchanges).toHaveLength(11);
  expect(exchanges).toEqual(
    having(
      { from: 'chief', to: '영업', answer: '영업 (rehearsal) has read: 리넨 재고는?' },
      { question: 'Break', state: 'failed', reason: expect.stringContaining('out to lunch') },
      { question: 'When you are free, order tea', state: 'queued' },
    ),
  );
  expect(await team.desks('gate', 'list', '--notices')).toEqual(
    having({ desk: 'chief', title: expect.stringContaining('Translate the label') }),
  );
  expect(verificationStore(team.state()).read().trips).toMatchObject([{ to: '영업', ok: true }]);

  expect(readHistory(deskFolder(stateFolder(team.folder), 'sourcing'))).toEqual(
    having(
      { kind: 'message', from: 'user', text: 'run: node -p 6*7' },
      { kind: 'tool', summary: 'git push -q' },
      { kind: 'notice', text: 'You denied: touch launched' },
    ),
  );
});

test('spending, caps, the audit, jobs and the webhook are all there', async () => {
  await using team = await openOldTeam();

  const cost = await team.desksThen('cost');
  expect(cost).toMatchObject({ totalUsd: 0.144, byJob: { digest: 0.006 } });
  expect(cost.byDesk).toEqual({ chief: 0.048, 영업: 0.018, sourcing: 0.078 });
  expect(cost.byTicket).toEqual({ [(await team.ticket('Get quotes')).id]: 0.018 });
  expect(cost.caps).toMatchObject([{ usd: 55 }, { desk: 'sourcing', usd: 5 }]);

  const [audit] = (await team.desksThen('audit', 'sourcing')).desks;
  // The sixth call was denied.
  expect(audit.toolsUsed).toEqual(having({ tool: 'Bash', calls: 5 }));
  expect(audit.latest).toMatchObject([
    { action: 'touch launched', type: 'denied', reason: 'Not before March' },
    { action: 'git push -q', type: 'approved' },
  ]);

  expect(await team.desks('jobs')).toMatchObject([
    { name: 'digest', job: { tools: ['Read'], budgetUsd: 3 } },
    { name: 'orders', triggers: 'approved' },
  ]);
  const [run] = await team.desks('jobs', 'runs');
  expect(run).toMatchObject({ job: 'digest', state: 'done', costUsd: 0.006 });
  expect(readFileSync(run.answerFile, 'utf8')).toContain('Sum up the week.');
  expect(webhookStore(team.folder).read().url).toBe('http://127.0.0.1:9/hook');
});

test('the archive is searched without the transcripts, and keeps its settings', async () => {
  await using team = await openOldTeam();
  rmSync(path.join(team.env.CLAUDE_CONFIG_DIR, 'projects'), { recursive: true });

  expect(await team.desks('archive')).toMatchObject({
    keep: 'everywhere',
    desksSeeSessions: true,
    folder: { conversations: 6 },
    problems: [],
  });
  const hits = await team.desks('search', '리넨', '--who', '영업', '--role', 'user');
  expect(hits).toMatchObject([{ desk: '영업', from: 'chief', excerpt: '리넨 재고는?' }]);
  expect((await team.run(['archive', 'show', hits[0].id])).stdout).toContain('리넨 재고는?');
});

test("a handoff's archive is searched, and its distillation is undone", async () => {
  await using team = await openOldTeam();

  expect((await team.desks('handoff', 'show', 'chief')).text).toContain('Ask for samples first.');
  expect(await team.desks('handoff', 'search', 'sourcing', 'Counted 10')).toEqual(
    having({ file: expect.stringContaining('HANDOFF.archive.') }),
  );
  await team.desks('handoff', 'undo', 'sourcing');
  expect(team.read('desks/sourcing/HANDOFF.md').match(/^- Counted/gm)).toHaveLength(19);
});

test('a desk remembers its conversation and its rules, and keeps its trust and approvals', async () => {
  await using team = await openOldTeam(({ prompt, calls }) =>
    prompt.startsWith('Write') && calls.length === 0
      ? call('Write', { file_path: 'notes.md', content: 'Linen' })
      : undefined,
  );
  const remote = withRemote(team.folder, team.home);
  const answer = async (desk: string, text: string) => (await team.desks('ask', desk, text)).answer;

  expect(await team.desks('approvals')).toEqual(
    having({ desk: 'legal', kind: 'gatekeeper' }, { desk: 'sourcing', kind: 'push' }),
  );
  expect(await answer('sourcing', 'run: node -p 6*7')).toBe('42');
  await expect.poll(() => remote.git('log', '--name-only')).toContain('out/linen.txt');
  await answer('sourcing', 'run: git push -q');
  await answer('sourcing', 'Write it down');
  expect([remote.pushes(), team.read('notes.md')]).toEqual([1, 'Linen']);

  await answer('영업', 'hello');
  expect(team.requests.at(-1)!.everything).toContain('리넨 재고는?');
  expect(team.requests.at(-1)!.everything).toContain('입금 전에는 발송하지 마세요');
});

test('the work that was left goes on, and what was done is not done again', async () => {
  await using team = await openOldTeam(({ prompt, calls }) => {
    const id = /your ticket, id "(.+?)"/.exec(prompt)?.[1];
    if (!id || calls.length > 0) return undefined;
    return call('mcp__desks__finish_ticket', { id, evidence: 'Done.' });
  });
  const heard = (words: string) => team.requests.filter(({ prompt }) => prompt.includes(words));
  await team.desks('queue', 'add', 'More quotes', '--owner', 'sourcing', '--check', 'node -p 1');
  await team.desks('up');

  await expect.poll(() => team.ticket('Ponder the logo')).toMatchObject({ status: 'done' });
  await expect.poll(() => team.ticket('More quotes')).toMatchObject({ proof: 'verified' });
  await expect.poll(() => heard('order tea')).not.toEqual([]);
  const { file } = (await team.desks('delegations')).find(({ desk }) => desk === 'chief');
  const request = team.read(file);
  writeFiles(team.folder, {
    [/`(ops\/results\/.*?)`/.exec(request)![1]!]: 'The label says linen.',
    [file]: request.replace('status: pending', 'status: done'),
  });
  await expect.poll(() => heard('The label says linen.')).not.toEqual([]);
  // Its outcome may be recalled, but it is not handed out.
  expect(heard('] Get quotes')).toEqual([]);
  expect(heard('] More quotes')).not.toEqual([]);
});
