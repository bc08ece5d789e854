import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { ModelRequest } from '../../src/agents/claude/scripted/request';
import { blocksOf } from '../support/cache';
import { openTeam } from '../support/office';
import {
  day,
  definitions,
  desks,
  deskScript,
  isUpkeep,
  shopFiles,
  subagentScript,
} from './bill-day';
import { buildRelease, type Row } from './measure';

type Team = Awaited<ReturnType<typeof openTeam>>;

const release = { name: 'release 0.1.0', commit: 'dfc1d8d' };
const [plainTools, withBash] = ['Read, Write, Edit', 'Read, Write, Edit, Bash'];

/** In KB at the full price: a prefix that was seen before costs 0.1, and the rest 1.25. */
function priceOf(requests: ModelRequest[]) {
  const seen = new Set<string>();
  let bytes = 0;
  for (const request of requests) {
    const prefix = createHash('sha256').update(request.model);
    for (const block of blocksOf(request)) {
      const key = prefix.update(block).copy().digest('hex');
      bytes += Buffer.byteLength(block) * (seen.has(key) ? 0.1 : 1.25);
      seen.add(key);
    }
  }
  return bytes / 1000;
}

/** A day that went wrong would be cheap. */
function checked(requests: ModelRequest[]) {
  const failed = requests.flatMap(({ calls }) => calls).find(({ isError }) => isError);
  if (failed) throw new Error(`${failed.tool} failed: ${failed.text}`);
  return requests;
}

async function claude({ env, folder }: Team, ...args: string[]) {
  const running = promisify(execFile)(env.DESKS_CLAUDE!, ['-p', ...args], { cwd: folder, env });
  running.child.stdin!.end();
  await running;
}

async function until(holds: () => Promise<boolean>) {
  for (const deadline = Date.now() + 120_000; !(await holds()); await delay(100))
    if (Date.now() > deadline) throw new Error('The day is stuck.');
}

async function dayAtDesks(tools: string, cli?: string) {
  await using team = await openTeam({
    files: { ...definitions(() => tools), ...shopFiles },
    trust: ['--edits'],
    script: deskScript,
    cli,
  });
  const allAre = async (list: string[], field: string, ...values: string[]) =>
    (await team.desks(...list)).every((one: Record<string, string>) =>
      values.includes(one[field]!),
    );
  await team.desks('up');
  for (const step of day) {
    if (step.kind === 'talk') await team.desks('send', step.desk, step.text);
    else if (step.kind === 'decision') await team.desks('decide', step.text, '--why', 'Margin.');
    else if (step.kind === 'sleep') for (const desk of desks) await team.desks('stop', desk);
    else await team.desks('queue', 'add', step.text, '--owner', step.desk);
    if (step.kind === 'talk')
      await until(() => allAre(['exchanges'], 'state', 'answered', 'returned'));
    if (step.kind === 'ticket') await until(() => allAre(['queue', 'list'], 'status', 'done'));
    await until(() => allAre(['list'], 'state', 'idle', 'asleep'));
  }
  return checked(team.requests);
}

async function dayWithSubagents() {
  await using team = await openTeam({
    files: {
      ...definitions((desk) => (desk === 'chief' ? `${plainTools}, Agent` : plainTools)),
      ...shopFiles,
    },
    script: subagentScript,
  });
  for (const [at, step] of day.entries()) {
    if (step.kind === 'sleep') continue;
    const text = step.kind === 'decision' ? step.text : `For ${step.desk}: ${step.text}`;
    const session = at === 0 ? ['--name', 'chief'] : ['--continue'];
    await claude(team, text, '--agent', 'chief', '--permission-mode', 'acceptEdits', ...session);
  }
  return checked(team.requests);
}

/** How much larger a member's first request is than that of the same agent under `claude --agent`. */
async function addedBytes(cli?: string) {
  const files = definitions(() => plainTools);
  await using team = await openTeam({ files, script: () => 'Yes.', cli });
  await team.desks('ask', 'sourcing', 'Ready?');
  await claude(team, 'Ready?', '--agent', 'sourcing', '--name', 'sourcing');
  const [atDesk, alone] = team.requests.map((one) => Buffer.byteLength(blocksOf(one).join('')));
  return atDesk! - alone!;
}

export default async function bill(): Promise<Row[]> {
  const cli = buildRelease(release.commit);
  const added = { now: await addedBytes(), before: await addedBytes(cli) };
  const [now, before] = [await dayAtDesks(plainTools), await dayAtDesks(plainTools, cli)];
  const [bash, bashBefore] = [await dayAtDesks(withBash), await dayAtDesks(withBash, cli)];
  const subagents = await dayWithSubagents();
  const isSandboxed = bash.some(
    ({ raw }) => raw.includes('allowedHosts') || /sandbox\W+Filesystem/i.test(raw),
  );
  const cost = (what: string, own: ModelRequest[], name: string, other: ModelRequest[]): Row => ({
    ...{ what, value: priceOf(own), unit: 'KB' },
    peer: { name, value: priceOf(other) },
  });
  const upkeep = (all: ModelRequest[]) => (100 * all.filter(isUpkeep).length) / all.length;
  const input = "A day's input, priced as the cache would";
  return [
    { what: "Added to a member's request", value: added.now, unit: 'bytes', atMost: 9000 },
    { what: `The same in ${release.name}`, value: added.before, unit: 'bytes' },
    { ...cost(input, now, release.name, before), atMost: 0.5 },
    cost(
      `The same with Bash${isSandboxed ? ' and the sandbox' : ''}`,
      bash,
      release.name,
      bashBefore,
    ),
    cost('The same without Bash', now, 'Claude Code with subagents', subagents),
    {
      ...{ what: "That day's model calls", value: now.length, unit: 'calls' },
      peer: { name: release.name, value: before.length },
    },
    { what: 'Upkeep among those calls', value: upkeep(now), unit: '%', atMost: 10 },
    { what: `The same in ${release.name}`, value: upkeep(before), unit: '%' },
  ];
}
