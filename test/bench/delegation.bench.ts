import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { delegate } from '../../src/features/delegation/delegate';
import { Monitors } from '../../src/features/delegation/monitors';
import { exchangesTopic } from '../../src/core/exchange/operations';
import { delegateTask } from '../../src/features/delegation/operations';
import { agent, scratchFolder } from '../support/folder';
import { cliPath, openTeam } from '../support/office';
import { complete } from '../support/receiver';
import { transcriptIn } from '../support/transcript';
import { race, type Row } from './measure';

const parallel = 20;

/** Completes the requests in random order, and gives how long each took to be heard of. */
async function latencies(folder: string, files: string[], heard: Map<string, number>) {
  const written = new Map<string, number>();
  const [order = []] = fc.sample(fc.shuffledSubarray(files, { minLength: files.length }), 1);
  for (const file of order) {
    complete(folder, file, `Result of ${file}`);
    written.set(file, performance.now());
    await delay(37);
  }
  for (let tries = 0; files.some((file) => !heard.has(file)); tries++) {
    if (tries > 1000) throw new Error('A result never reached its requester.');
    await delay(10);
  }
  return files.map((file) => heard.get(file)! - written.get(file)!);
}

function slowest(who: string, times: number[]): Row {
  const what = `Delegation: slowest of ${parallel} results to ${who}`;
  return { what, value: Math.max(...times), unit: 'ms', atMost: 100 };
}

/** As the editor watches. */
async function inEditor(open: number): Promise<Row[]> {
  using folder = scratchFolder();
  const order = { task: 'Task', reading: [], waitMinutes: 60 };
  const made = await Promise.all(Array.from({ length: open }, () => delegate(folder.path, order)));
  const files = made.slice(0, parallel).map(({ file }) => file);
  const heard = new Map<string, number>();
  const monitors = new Monitors(folder.path, {
    reportsOn: () => true,
    report: ({ file }) => heard.set(file, performance.now()),
    failed: console.error,
  });
  await monitors.ready;
  const times = await latencies(folder.path, files, heard);
  await monitors.close();
  return [slowest(`the editor, with ${open} open`, times)];
}

async function toCommands(): Promise<Row[]> {
  await using team = await openTeam({ trust: false });
  const heard = new Map<string, number>();
  const files: string[] = [];
  for (let index = 0; index < parallel; index++) {
    const cli = spawn(process.execPath, [cliPath, 'delegate', 'Task', '--wait'], {
      cwd: team.folder,
      env: team.env,
    });
    const [file] = /ops\/active\/\S+/.exec(String(await once(cli.stderr, 'data')))!;
    files.push(file);
    cli.stdout.on(
      'data',
      (text) => String(text).includes(`Result of ${file}`) && heard.set(file, performance.now()),
    );
  }
  await delay(1000);
  return [slowest('their commands', await latencies(team.folder, files, heard))];
}

async function toDesks(): Promise<Row[]> {
  const names = ['a', 'b', 'c', 'd'];
  await using team = await openTeam({
    files: Object.assign({}, ...names.map((name) => agent(name))),
  });
  const askers = new Map<string, string>();
  for (const name of names) {
    await team.desks('ask', name, 'Hello');
    const desk = await team.connect({ kind: 'desk', name });
    for (let index = 0; index < parallel / names.length; index++) {
      askers.set((await desk.call(delegateTask, { task: `Task ${index}` })).file, name);
    }
  }
  const heard = new Map<string, number>();
  (await team.connect()).watch(exchangesTopic, (exchanges) => {
    for (const { to, question, at } of exchanges) {
      const file = /Result of (\S+)/.exec(question)?.[1] ?? '';
      if (askers.get(file) === to) heard.set(file, at.queued - performance.timeOrigin);
    }
  });
  await delay(500);
  return [slowest("their desks' inboxes", await latencies(team.folder, [...askers.keys()], heard))];
}

async function ownSession(): Promise<Row[]> {
  await using team = await openTeam({ files: agent('chief'), trust: false });
  const { file, line } = transcriptIn(team.env.CLAUDE_CONFIG_DIR, team.folder);
  appendFileSync(file, line('user', '회의 내용 '.repeat(140)).repeat(46_000));
  const stdin = JSON.stringify({
    cwd: team.folder,
    tool_input: { subagent_type: 'chief', prompt: 'Go' },
  });
  const [hook = 0, mcp = 0, diagnose = 0] = await race(
    5,
    () => team.run(['hook'], { stdin }),
    () => team.run(['mcp']),
    () => team.run(['diagnose']),
  );
  return [
    { what: "Plugin: load a subagent's handoff", value: hook, unit: 'ms' },
    { what: 'Plugin: start and end desks mcp', value: mcp, unit: 'ms' },
    { what: 'Diagnose lost replies in 100 MB of transcripts', value: diagnose, unit: 'ms' },
  ];
}

export default async function measure(): Promise<Row[]> {
  return [
    ...(await inEditor(parallel)),
    ...(await inEditor(200)),
    ...(await toCommands()),
    ...(await toDesks()),
    ...(await ownSession()),
  ];
}
