import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import type { DeskStatus } from '../../src/core/desk/status';
import type { Exchange } from '../../src/core/exchange/exchange';
import { isAlive, markOf, pidOf, type ProcessMark } from '../../src/base/process';
import { textIn } from '../../src/features/rehearsal/script';
import { agent, type Files, writeFiles } from './folder';
import { call, type openTeam, type TestScript } from './office';
import { withRemote } from './remote';
import { seed } from './seed';

type Team = Pick<
  Awaited<ReturnType<typeof openTeam>>,
  'folder' | 'home' | 'requests' | 'read' | 'desks' | 'run'
> & { env: NodeJS.ProcessEnv };

/** Has a client write to a desk. `isSent` is whether it was told that the message is safe. */
type UseClient = (
  desk: string,
  text: string,
) => Promise<{ isSent: boolean; kill: () => unknown }> | { isSent: boolean; kill: () => unknown };

type Victim = 'desk' | 'office' | 'client';

const names = Array.from({ length: 10 }, (_, n) => `d${n}`);
/** The scripted model's usual call at Haiku's price. */
const callUsd = 0.0015;
const maxAwake = 8;
/** Fewer rounds than this say nothing about memory. */
const warmUpRounds = 6;

export const soakFiles: Files = Object.assign(
  {},
  ...names.map((name) => agent(name, 'model: claude-haiku-4-5')),
);

/** A ticket's owner notes it in its handoff, and finishes it. */
export const soakScript: TestScript = ({ prompt, calls }) => {
  const note = prompt.slice(prompt.lastIndexOf('[Desks] '));
  const id = /ticket(?: above)?, id "(.*?)"/.exec(note)?.[1];
  if (!id) return textIn(prompt).startsWith('Update your handoff') ? 'Nothing.' : undefined;
  return [
    call('mcp__desks__update_handoff', { done: [`Did ticket ${id}.`] }),
    call('mcp__desks__finish_ticket', { id, evidence: 'Done.' }),
  ][calls.length];
};

/** Seeded rounds. The victims are dealt like cards, so that even a short run meets each. */
export function soakRounds(usualCount: number, victims: Victim[]) {
  const count = Number(process.env.DESKS_TEST_ROUNDS ?? usualCount);
  const sample = <Value>(arbitrary: fc.Arbitrary<Value>) =>
    fc.sample(fc.noBias(arbitrary), { numRuns: count, seed });
  const dealt = sample(fc.shuffledSubarray(victims, { minLength: victims.length })).flat();
  const round = fc.record({
    desks: fc.shuffledSubarray(names, { minLength: 4, maxLength: 4 }),
    afterMs: fc.integer({ min: 0, max: 400 }),
  });
  return sample(round).map((plan, at) => ({ ...plan, victim: dealt[at]! }));
}

/** Keeps a team busy while its processes are killed, and then checks all that it left. */
export class Soak {
  private readonly acknowledged = { questions: [] as string[], tickets: [] as string[] };
  private readonly processes = new Set<ProcessMark>();
  private readonly officeKiB: number[] = [];
  private readonly remote;
  /** A desk that is killed may take one model call's cost with it. */
  private killedDesks = 0;

  constructor(private readonly team: Team) {
    writeFiles(team.home, { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}' });
    this.remote = withRemote(team.folder, team.home);
  }

  /** Returns once the team has finished all that the rounds gave it. */
  async play(rounds: ReturnType<typeof soakRounds>, useClient: UseClient) {
    for (const [round, { desks, victim, afterMs }] of rounds.entries()) {
      const client = await useClient(desks[1]!, `client ${round}?`);
      if (client.isSent) this.acknowledged.questions.push(`client ${round}?`);
      const { pid: officePid } = await this.team.desks('up');
      await this.giveWork(round, desks);
      const [office, awake] = [this.note(officePid), await this.awakeDesks()];
      await delay(afterMs);

      // The office lives through the second half, which shows whether its memory grows.
      const isLate = round >= Math.max(rounds.length / 2, warmUpRounds);
      if (isLate) this.officeKiB.push(residentKiB(officePid));
      if (victim === 'desk') this.kill(awake[afterMs % awake.length], 1);
      else if (victim === 'office' && !isLate) this.kill(office, maxAwake);
      else await client.kill();
      await this.denyAll();
    }
    await this.team.desks('up');
    await untilNone('unfinished work', () => this.unfinished());
  }

  /** Shuts the team down, and gives a few figures. */
  async check() {
    const { team, officeKiB } = this;
    await team.desks('down');
    const exchanges: Exchange[] = await team.desks('exchanges');
    this.checkMessages(exchanges);
    await this.checkTickets();

    const calls = team.requests.length;
    const recorded = Math.round((await team.desks('cost', '--days', '2')).totalUsd / callUsd);
    const ledger = `the ledger has ${recorded} of ${calls} calls`;
    assert.ok(recorded <= calls && recorded >= calls - this.killedDesks, ledger);
    assert.equal(this.remote.pushes(), 0, 'a push got past the gate');
    assert.deepEqual([...this.processes].filter(isAlive), [], 'processes are left');
    // A window that is still open takes a lock now and then.
    await untilNone('locks', () => readdirSync(path.join(team.env.DESKS_HOME!, 'locks')));
    const [middle = 1, last = 1] = [officeKiB[officeKiB.length >> 1], officeKiB.at(-1)];
    assert.ok(last / middle < 1.3, `the office grew from ${middle} to ${last} KiB`);

    const failed = exchanges.filter(({ state }) => state === 'failed').length;
    const memory = { firstKiB: officeKiB[0], lastKiB: officeKiB.at(-1) };
    return { exchanges: exchanges.length, failed, calls, recorded, ...memory };
  }

  private async giveWork(round: number, [asker, receiver, owner, pusher]: string[]) {
    const ask = `ask ${receiver}: question ${round}?`;
    const push = `run: git push origin main # ${round}?`;
    const [ticket] = await Promise.all([
      this.team.desks('queue', 'add', `Ticket ${round}`, '--owner', owner!),
      this.team.desks('send', asker!, ask),
      this.team.desks('send', pusher!, push),
    ]);
    this.acknowledged.questions.push(ask, push);
    this.acknowledged.tickets.push(ticket.id);
  }

  private async awakeDesks() {
    const desks: DeskStatus[] = await this.team.desks('list');
    return desks.flatMap(({ process }) => (process?.pid && this.note(process.pid)) || []);
  }

  private note(pid: number) {
    const mark = markOf(pid);
    if (mark) this.processes.add(mark);
    return mark;
  }

  private kill(mark: ProcessMark | undefined, desksWithIt: number) {
    if (!mark || !isAlive(mark)) return;
    process.kill(pidOf(mark), 'SIGKILL');
    this.killedDesks += desksWithIt;
  }

  private async denyAll() {
    for (const { id } of await this.team.desks('gate', 'list')) {
      await this.team.run(['gate', 'deny', id]);
    }
  }

  private async unfinished() {
    await this.denyAll();
    const desks: DeskStatus[] = await this.team.desks('list');
    const exchanges: Exchange[] = await this.team.desks('exchanges');
    const tickets: { status: string }[] = await this.team.desks('queue', 'list');
    return [
      ...desks.filter(({ state }) => !/idle|asleep|failed/.test(state)),
      ...exchanges.filter(({ state }) => /queued|delivered/.test(state)),
      ...tickets.filter(({ status }) => status !== 'done'),
    ];
  }

  private checkMessages(exchanges: Exchange[]) {
    for (const text of this.acknowledged.questions) {
      assert.equal(exchanges.filter(({ question }) => question === text).length, 1, text);
    }
    for (const { question, to, state, reason } of exchanges) {
      assert.ok(state !== 'failed' || reason, `"${question}" failed with no reason`);
      for (const { everything } of this.team.requests.filter(({ desk }) => desk === to)) {
        assert.ok(copiesOf(`\n${question}\n`, everything) <= 1, `${to} got "${question}" twice`);
      }
    }
  }

  private async checkTickets() {
    const tickets: { id: string; owner: string }[] = await this.team.desks('queue', 'list');
    assert.deepEqual(tickets.map(({ id }) => id).sort(), this.acknowledged.tickets.sort());
    for (const { id, owner } of tickets) {
      const handoff = this.team.read(`desks/${owner}/HANDOFF.md`);
      assert.equal(copiesOf(`Did ticket ${id}.`, handoff), 1, `${id} in the handoff of ${owner}`);
    }
  }
}

const copiesOf = (part: string, text: string) => text.split(part).length - 1;

function residentKiB(pid: number) {
  if (process.platform !== 'win32')
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`]));
  const row = execFileSync('tasklist', ['/fi', `pid eq ${pid}`, '/fo', 'csv', '/nh']).toString();
  return Number(row.split('","').at(-1)!.replace(/\D/g, ''));
}

/** Neither runner's `expect.poll` serves both. */
async function untilNone(what: string, list: () => unknown[] | Promise<unknown[]>) {
  const deadline = Date.now() + 100_000;
  for (let left = await list(); left.length > 0; left = await list()) {
    assert.ok(Date.now() < deadline, `${what}: ${JSON.stringify(left, undefined, 2)}`);
    await delay(500);
  }
}
