import { execFileSync, spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markOf } from '../../src/files/process';
import { textIn } from '../../src/rehearsal/script';
import { agent } from '../support/folder';
import { call, cliPath, openTeam, type TestScript } from '../support/office';

// `DESKS_TEST_ROUNDS=200 npm test -- live soak` is the long form.
const roundCount = Number(process.env.DESKS_TEST_ROUNDS ?? 12);
const names = Array.from({ length: 10 }, (_, n) => `d${n}`);
/** The scripted model's usual call at Haiku's price. */
const callUsd = 0.0015;

const someDesk = fc.constantFrom(...names);
const rounds = fc.sample(
  fc.noBias(
    fc.record({
      desks: fc.uniqueArray(someDesk, { minLength: 4, maxLength: 4 }),
      victim: fc.constantFrom('desk', 'desk', 'office', 'client'),
      afterMs: fc.integer({ min: 0, max: 400 }),
    }),
  ),
  roundCount,
);

/** A ticket's owner notes it in its handoff, and finishes it. */
const script: TestScript = ({ prompt, calls }) => {
  const note = prompt.slice(prompt.lastIndexOf('[Desks] '));
  const id = /ticket(?: above)?, id "(.*?)"/.exec(note)?.[1];
  if (!id) return textIn(prompt).startsWith('Update your handoff') ? 'Nothing.' : undefined;
  return [
    call('mcp__desks__update_handoff', { done: [`Did ticket ${id}.`] }),
    call('mcp__desks__finish_ticket', { id, evidence: 'Done.' }),
  ][calls.length];
};

test(
  `${roundCount} rounds of killing desks, the office and clients lose nothing and double nothing`,
  { timeout: 120_000 + roundCount * 15_000 },
  async () => {
    await using team = await openTeam({
      files: Object.assign({}, ...names.map((name) => agent(name, 'model: claude-haiku-4-5'))),
      homeFiles: { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}' },
      script,
    });
    const git = (...args: string[]) =>
      execFileSync('git', args, { cwd: team.folder, env: team.env, encoding: 'utf8' });
    const remote = path.join(team.home, 'remote.git');
    git('init', '-q', '--bare', '-b', 'main', remote);
    git('init', '-q', '-b', 'main');
    git(
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '-qm',
      'First',
      '--allow-empty',
    );
    git('remote', 'add', 'origin', remote);

    const acknowledged = { messages: [] as string[], tickets: [] as string[] };
    const seen = new Set<string>();
    const memory: number[] = [];
    let killedProcesses = 0;
    const denyAll = async () => {
      for (const { id } of await team.desks('gate', 'list')) await team.run(['gate', 'deny', id]);
    };

    for (const [round, { desks, victim, afterMs }] of rounds.entries()) {
      const [asker, receiver, owner, pusher] = desks as [string, string, string, string];
      const { pid: office } = await team.desks('up');
      const client = spawn(process.execPath, [cliPath, 'ask', receiver, `client ${round}`], {
        cwd: team.folder,
        env: team.env,
        stdio: 'ignore',
      });
      const [message, push, ticket] = await Promise.all([
        team.desks('send', asker, `ask ${receiver}: question ${round}?`),
        team.desks('send', pusher, `run: git push origin main # ${round}?`),
        team.desks('queue', 'add', `Ticket ${round}`, '--owner', owner),
      ]);
      acknowledged.messages.push(message.id, push.id);
      acknowledged.tickets.push(ticket.id);

      const pids: number[] = (await team.desks('list')).flatMap((desk) => desk.process?.pid ?? []);
      for (const pid of [office, ...pids]) seen.add(`${pid} ${markOf(pid)}`);
      await delay(afterMs);
      // The office lives through the second half, which shows whether its memory grows.
      const isLate = round >= roundCount / 2;
      if (isLate) memory.push(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(office)])));
      const target = {
        client: undefined,
        office: isLate ? undefined : office,
        desk: pids[afterMs % pids.length],
      }[victim];
      if (!target) client.kill('SIGKILL');
      else if (seen.has(`${target} ${markOf(target)}`) && markOf(target))
        process.kill(target, 'SIGKILL');
      if (target) killedProcesses += target === office ? 8 : 1;
      await denyAll();
    }

    await team.desks('up');
    const unsettled = async () => {
      await denyAll();
      return [
        ...(await team.desks('list')).filter(({ state }) => !/idle|asleep|failed/.test(state)),
        ...(await team.desks('exchanges')).filter(({ state }) => /queued|delivered/.test(state)),
        ...(await team.desks('queue', 'list')).filter(({ status }) => status !== 'done'),
      ];
    };
    await expect.poll(unsettled, { timeout: 100_000, interval: 500 }).toEqual([]);
    await team.desks('down');

    const exchanges = await team.desks('exchanges');
    expect(exchanges.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged.messages));
    expect(exchanges.filter(({ state, reason }) => state === 'failed' && !reason)).toEqual([]);
    for (const { question, to } of exchanges) {
      const copies = (text: string) => text.split(`\n${question}\n`).length - 1;
      const most = Math.max(
        0,
        ...team.requests
          .filter(({ desk }) => desk === to)
          .map(({ everything }) => copies(everything)),
      );
      expect(most, question).toBeLessThanOrEqual(1);
    }

    const tickets = await team.desks('queue', 'list');
    expect(tickets.map(({ id }) => id).sort()).toEqual(acknowledged.tickets.sort());
    for (const { id, owner } of tickets) {
      expect(team.read(`desks/${owner}/HANDOFF.md`).split(`Did ticket ${id}.`), id).toHaveLength(2);
    }

    const recordedCalls = Math.round((await team.desks('cost', '--days', '2')).totalUsd / callUsd);
    expect(recordedCalls).toBeLessThanOrEqual(team.requests.length);
    expect(recordedCalls).toBeGreaterThanOrEqual(team.requests.length - killedProcesses);

    expect(git('ls-remote', remote)).toBe('');
    expect(
      [...seen].filter((entry) => markOf(Number.parseInt(entry)) === entry.split(' ')[1]),
    ).toEqual([]);
    expect(readdirSync(path.join(team.env.DESKS_HOME, 'locks'))).toEqual([]);
    expect(memory.at(-1)! / memory[Math.floor(memory.length / 2)]!).toBeLessThan(1.3);
    console.log({
      exchanges: exchanges.length,
      failed: exchanges.filter(({ state }) => state === 'failed').length,
      calls: team.requests.length,
      recordedCalls,
      officeMiB: [memory[0], memory[memory.length >> 1], memory.at(-1)].map((kib) => kib! >> 10),
    });
  },
);
