import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { stopAllDesks } from '../../../src/core/desk/operations';
import type { DeskStatus } from '../../../src/core/desk/status';
import type { Exchange } from '../../../src/core/exchange/exchange';
import type { Need } from '../../../src/core/needs/need';
import { addressStore } from '../../../src/core/office/client/address';
import { OfficeClient } from '../../../src/core/office/client/client';
import { user } from '../../../src/core/operation';
import { writeFiles } from '../folder';
import { aside } from '../habits';
import type { openTeam } from '../office';
import { withRemote } from '../remote';
import type { soakModel, soakRounds } from './plan';

type Team = Pick<
  Awaited<ReturnType<typeof openTeam>>,
  'folder' | 'home' | 'requests' | 'read' | 'desks' | 'run'
> & { env: NodeJS.ProcessEnv };

type Round = ReturnType<typeof soakRounds>[number];
type Ticket = { id: string; owner: string; status: string };

/** Has a client write to a desk. `isSent` is whether it was told that the message is safe. */
type UseClient = (
  desk: string,
  text: string,
) => Promise<{ isSent: boolean; kill: () => unknown }> | { isSent: boolean; kill: () => unknown };

/** What differs between real processes and the fake agent. */
export interface Processes {
  callUsd: number;
  longestWaitMs: number;
  killDesk(pid: number): unknown;
  killOffice(pid: number): unknown;
  /** Hears of each process that must be gone at the end. */
  note?(pid: number): void;
  /** With this, the office lives through the second half, which shows whether its memory grows. */
  weighOffice?(pid: number): void;
  /** Lets a wait after an outage pass sooner. */
  hurry?(): unknown;
  check(): object | undefined;
}

const maxAwake = 8;
/** Fewer rounds than this say nothing about memory. */
const warmUpRounds = 6;

/** Keeps a team busy through kills, outages and the user's moves, and then checks all that it left. */
export class Soak {
  private readonly acknowledged = { questions: [] as string[], tickets: [] as string[] };
  private readonly dropped = new Set<string>();
  private readonly remote;
  /** A desk that is cut off may take one model call's cost with it. */
  private cutOff = 0;

  constructor(
    private readonly team: Team,
    private readonly model: ReturnType<typeof soakModel>,
    private readonly processes: Processes,
  ) {
    writeFiles(team.home, { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}' });
    this.remote = withRemote(team.folder, team.home);
  }

  /** Returns once the team has finished all that the rounds gave it. */
  async play(rounds: Round[], useClient: UseClient) {
    const { processes, team } = this;
    for (const [at, round] of rounds.entries()) {
      const { desks, victim, moment } = round;
      const client = await useClient(desks[1]!, `client ${at}?`);
      if (client.isSent) this.acknowledged.questions.push(`client ${at}?`);
      const { pid: office } = await team.desks('up');
      await this.giveWork(at, desks);
      const statuses: DeskStatus[] = await team.desks('list');
      const awake = statuses.flatMap(({ process }) => process?.pid ?? []);
      for (const pid of [office, ...awake]) processes.note?.(pid);
      await this.upset(round);
      await delay((moment / 100) * processes.longestWaitMs);

      const isLate = processes.weighOffice && at >= Math.max(rounds.length / 2, warmUpRounds);
      if (isLate) processes.weighOffice?.(office);
      if (victim === 'desk' && awake.length > 0) {
        this.cutOff++;
        await processes.killDesk(awake[moment % awake.length]!);
      } else if (victim === 'office' && !isLate) {
        this.cutOff += maxAwake;
        await processes.killOffice(office);
      } else await client.kill();
      await this.denyAll();
    }
    await team.desks('up');
    await untilNone('unfinished work', () => this.unfinished());
  }

  /** Shuts the team down, and gives a few figures. */
  async check() {
    const { team, processes } = this;
    await team.desks('down');
    const exchanges: Exchange[] = await team.desks('exchanges');
    this.checkMessages(exchanges);
    await this.checkTickets();

    const calls = this.model.paidCalls;
    const { totalUsd } = await team.desks('cost', '--days', '2');
    const recorded = Math.round(totalUsd / processes.callUsd);
    const ledger = `the ledger has ${recorded} of ${calls} calls`;
    assert.ok(recorded <= calls && recorded >= calls - this.cutOff, ledger);
    assert.equal(this.remote.pushes(), 0, 'a push got past the gate');
    await team.desks('down');
    // A window that is still open takes a lock now and then.
    await untilNone('locks', () => readdirSync(path.join(team.env.DESKS_HOME!, 'locks')));

    const failed = exchanges.filter(({ state }) => state === 'failed').length;
    return { exchanges: exchanges.length, failed, calls, recorded, ...processes.check() };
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

  private async upset({ upset, desks, moment }: Round) {
    const { team } = this;
    const desk = desks[moment % desks.length]!;
    switch (upset) {
      case 'outage':
        return (this.model.failing += 1 + (moment % 5));
      case 'stop desk':
        this.cutOff++;
        return team.desks('stop', desk);
      case 'stop team':
        this.cutOff += maxAwake;
        return this.stopEverything();
      case 'fresh start':
        return team.desks('fresh', desk);
      case 'drop ticket': {
        const id = this.acknowledged.tickets.at(-1)!;
        this.cutOff++;
        this.dropped.add(id);
        return team.desks('queue', 'move', id, 'dropped');
      }
      case 'retry': {
        const exchanges: Exchange[] = await team.desks('exchanges', '--last', '30');
        const failed = exchanges.findLast((each) => each.state === 'failed' && !each.retriedAs);
        return failed && team.desks('retry', failed.id);
      }
    }
  }

  /** The CLI has no command for it. */
  private async stopEverything() {
    const folders = path.join(this.team.env.DESKS_HOME!, 'folders');
    const address = addressStore(path.join(folders, readdirSync(folders)[0]!)).read();
    const office = await OfficeClient.connect(address, user);
    await office.call(stopAllDesks, {}).finally(() => office.close());
  }

  private async denyAll() {
    for (const { id } of await this.team.desks('gate', 'list')) {
      await this.team.run(['gate', 'deny', id]);
    }
  }

  /** A ticket that was stopped waits for the user, who has it go on with its notice's button. */
  private async unfinished() {
    await this.denyAll();
    await this.processes.hurry?.();
    const notices: Need[] = await this.team.desks('gate', 'list', '--notices');
    for (const { id, tool, choices } of notices) {
      const hasButton = tool === 'queue' && choices.some(({ approves }) => approves);
      if (hasButton) await this.team.run(['gate', 'approve', id]);
    }
    const desks: DeskStatus[] = await this.team.desks('list');
    const exchanges: Exchange[] = await this.team.desks('exchanges');
    const tickets: Ticket[] = await this.team.desks('queue', 'list');
    return [
      ...desks.filter(({ state }) => !/idle|asleep|failed/.test(state)),
      ...exchanges.filter(({ state }) => /queued|delivered/.test(state)),
      ...tickets.filter(({ status }) => !/done|dropped/.test(status)),
    ];
  }

  private checkMessages(exchanges: Exchange[]) {
    const retries = new Set(exchanges.map(({ retriedAs }) => retriedAs));
    const firsts = countOf(exchanges.filter(({ id }) => !retries.has(id)).map((e) => e.question));
    for (const text of this.acknowledged.questions) assert.equal(firsts.get(text), 1, text);
    for (const { question, state, reason, answer } of exchanges) {
      assert.ok(state !== 'failed' || reason, `"${question}" failed with no reason`);
      // A remark on a background command may follow, as an addition.
      const [main = ''] = answer?.split('\n\n') ?? [];
      assert.ok(!main.includes(aside), `"${question}" was answered with "${answer}"`);
    }
    const sent = countOf(exchanges.map(({ to, question }) => `${to} got "${question}"`));
    for (const { desk, everything } of this.team.requests) {
      const lines = everything.match(/^.*\d\?$/gm) ?? [];
      for (const [got, times] of countOf(lines.map((line) => `${desk} got "${line}"`))) {
        assert.ok(times <= (sent.get(got) ?? Infinity), `${got} ${times} times`);
      }
    }
  }

  private async checkTickets() {
    const tickets: Ticket[] = await this.team.desks('queue', 'list');
    assert.deepEqual(tickets.map(({ id }) => id).sort(), this.acknowledged.tickets.sort());
    for (const { id, owner, status } of tickets) {
      assert.equal(status, this.dropped.has(id) ? 'dropped' : 'done', id);
      if (status === 'dropped') continue;
      const handoff = this.team.read(`desks/${owner}/HANDOFF.md`);
      const copies = handoff.split(`Did ticket ${id}.`).length - 1;
      assert.equal(copies, 1, `${id} is ${copies} times in the handoff of ${owner}`);
    }
  }
}

function countOf(texts: string[]) {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** Neither runner's `expect.poll` serves both. */
async function untilNone(what: string, list: () => unknown[] | Promise<unknown[]>) {
  const deadline = process.uptime() + 100;
  for (let left = await list(); left.length > 0; left = await list()) {
    assert.ok(process.uptime() < deadline, `${what}: ${JSON.stringify(left, undefined, 2)}`);
    await delay(200);
  }
}
