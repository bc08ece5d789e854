import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { addDays, dayOf } from '../../src/base/day';
import { Ledger } from '../../src/core/spend/ledger';
import { agent, writeFiles } from '../support/folder';
import { openTeam } from '../support/office';
import { installPeer, race, type Row } from './measure';

const run = promisify(execFile);
const callsADay = 2000;
const desks = Array.from({ length: 20 }, (_, index) => `desk-${index}`);

export default async function (): Promise<Row[]> {
  return [...(await report(3)), ...(await report(30)), await job()];
}

/** The peer reads the same calls from transcripts that hold nothing else, which favours it. */
async function report(days: number): Promise<Row[]> {
  await using team = await openTeam({
    files: Object.assign({}, ...desks.map((name) => agent(name))),
  });
  const { DESKS_HOME } = process.env;
  process.env.DESKS_HOME = team.env.DESKS_HOME;
  const ledger = new Ledger(team.folder);
  if (DESKS_HOME === undefined) delete process.env.DESKS_HOME;
  else process.env.DESKS_HOME = DESKS_HOME;

  for (let ago = days - 1; ago >= 0; ago--) {
    const day = addDays(dayOf(Date.now()), -ago);
    const lines = Array.from({ length: callsADay }, (_, call) => {
      ledger.add(day, {
        desk: desks[call % 20]!,
        subject: `ticket:${day}-${call % 100}`,
        usd: 0.018,
        metered: true,
      });
      const usage = { input_tokens: 1000, output_tokens: 1000 };
      const message = { id: `msg_${day}_${call}`, model: 'claude-sonnet-4-6', usage };
      return JSON.stringify({
        type: 'assistant',
        timestamp: `${day}T12:00:00.000Z`,
        requestId: message.id,
        message,
      });
    });
    writeFiles(team.env.CLAUDE_CONFIG_DIR, {
      [`projects/shop/${day}.jsonl`]: `${lines.join('\n')}\n`,
    });
  }

  const ccusage = path.join(installPeer('ccusage@18'), 'ccusage', 'dist', 'index.js');
  const ours = () => team.desks('cost', '--days', String(days));
  const theirs = () =>
    run(process.execPath, [ccusage, 'daily', '--offline', '--json'], { env: team.env });
  const counted = [
    Math.round((await ours()).totalUsd / 0.018),
    JSON.parse((await theirs()).stdout).totals.inputTokens / 1000,
  ];
  if (counted.some((calls) => calls !== days * callsADay))
    throw new Error(`Miscounted: ${counted}`);
  const [value, peer] = await race(5, ours, theirs);
  const what = `desks cost over ${(days * callsADay).toLocaleString('en')} model calls`;
  return [
    { what, value: value!, unit: 'ms', peer: { name: 'ccusage', value: peer! }, atMost: 0.5 },
  ];
}

/** A job starts the same program, so the goal is to add little to it. */
async function job(): Promise<Row> {
  await using team = await openTeam({ files: agent('chief'), script: () => 'Done.' });
  await team.desks('up');
  const [value, peer] = await race(
    7,
    () => team.desks('run', '-p', 'Sum up.'),
    () => {
      const running = run(team.env.DESKS_CLAUDE, ['-p', 'Sum up.', '--tools', 'Read,Grep,Glob'], {
        cwd: team.folder,
        env: team.env,
      });
      running.child.stdin!.end();
      return running;
    },
  );
  return {
    what: 'desks run, with the team started',
    value: value!,
    unit: 'ms',
    peer: { name: 'claude -p', value: peer! },
  };
}
