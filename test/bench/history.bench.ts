import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { sizeOf } from '../../src/base/log';
import { ask, send } from '../../src/core/exchange/operations';
import { ExchangeLog } from '../../src/core/exchange/records';
import { user, perform } from '../../src/core/operation';
import { writeReport } from '../../src/features/today/operations';
import { agent } from '../support/folder';
import { call, latch, openTeam, type TestScript } from '../support/office';
import { median, type Row } from './measure';

type Team = Awaited<ReturnType<typeof openTeam>>;

const [yearsExchanges, rounds] = [100_000, 3];
const day = 86_400_000;
/** The office writes the day’s report 3 s after something happens, which is part of the cost. */
const settleMs = 3500;

const script: TestScript = ({ prompt, calls }) => {
  const id = /ticket(?: above)?, id "(.*?)"/.exec(prompt)?.[1];
  return id && calls.length === 0
    ? call('mcp__desks__finish_ticket', { id, evidence: 'Done.' })
    : undefined;
};

function fillYear(state: string) {
  const [log, start] = [new ExchangeLog(state), Date.now() - 366 * day];
  for (let n = 0; n < yearsExchanges; n++) {
    const queued = Math.round(start + (n / yearsExchanges) * 365 * day);
    const [question, answer] = [`Question ${n}? `.repeat(10), `Answer ${n}. `.repeat(20)];
    const route = {
      from: 'a',
      fromDesk: true,
      to: 'b',
      awaited: true,
      subject: `ticket:${n >> 4}`,
    };
    log.begin({ id: `q${n}`, ...route, question, answer, state: 'returned', at: { queued } });
  }
}

/** Milliseconds that all threads of a process have run for. Linux only. */
function cpuOf(pid: number) {
  const tasks = readdirSync(`/proc/${pid}/task`);
  const ns = tasks.map((task) => readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'));
  return ns.reduce((sum, line) => sum + Number.parseInt(line), 0) / 1e6;
}

async function officeCpu(team: Team, task: () => Promise<unknown>) {
  const times: number[] = [];
  for (let round = 0; round <= rounds; round++) {
    const before = cpuOf(team.officePid());
    await task();
    await delay(settleMs);
    times.push(cpuOf(team.officePid()) - before);
  }
  return median(times.slice(1));
}

async function costs(isOld: boolean) {
  await using team = await openTeam({ files: { ...agent('a'), ...agent('b') }, script });
  if (isOld) fillYear(team.state());
  await team.desks('up');
  const office = await team.connect();
  const asking = await officeCpu(team, () => office.call(ask, { to: 'a', question: 'ask b: Hi?' }));
  const ticket = await officeCpu(team, async () => {
    const { file } = await team.desks('queue', 'add', 'Count', '--owner', 'a');
    while (!team.read(file).includes('status: done')) await delay(20);
  });

  process.env.DESKS_HOME = team.env.DESKS_HOME;
  const reports: number[] = [];
  for (let round = 0; round < 41; round++) {
    const before = process.cpuUsage();
    await perform(writeReport, { save: false }, { folder: team.folder, caller: user });
    const { user: own, system } = process.cpuUsage(before);
    reports.push((own + system) / 1000);
  }
  return { 'An ask': asking, 'A ticket': ticket, 'A report': median(reports) };
}

async function backlog(): Promise<Row> {
  const held = latch();
  await using team = await openTeam({
    files: agent('a'),
    script: () => held.opened.then(() => ''),
  });
  await team.desks('up');
  const office = await team.connect();
  for (let n = 0; n < 200; n++) await office.call(send, { to: 'a', text: 'x'.repeat(200_000) });
  const folder = path.join(team.state(), 'exchanges');
  const bytes = readdirSync(folder).reduce((sum, name) => sum + sizeOf(path.join(folder, name)), 0);
  const what = 'On disk, 200 queued messages of 200,000 characters';
  return {
    what,
    value: bytes / 1e6,
    unit: 'MB',
    peer: { name: 'Their text', value: 40 },
    atMost: 2,
  };
}

export default async function (): Promise<Row[]> {
  if (process.platform !== 'linux') return [await backlog()];
  const { DESKS_HOME } = process.env;
  const [fresh, old] = [await costs(false), await costs(true)];
  if (DESKS_HOME === undefined) delete process.env.DESKS_HOME;
  else process.env.DESKS_HOME = DESKS_HOME;
  const rows = (Object.keys(old) as (keyof typeof old)[]).map((job): Row => ({
    what: `${job} after 100,000 exchanges, CPU`,
    value: old[job],
    unit: 'ms',
    peer: { name: 'A fresh team', value: fresh[job] },
    atMost: 2,
  }));
  return [...rows, await backlog()];
}
