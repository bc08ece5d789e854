import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { startDesk, stopDesk } from '../../src/core/desk/operations';
import { ask, send } from '../../src/core/exchange/operations';
import { agent } from '../support/folder';
import { askDesk, call, openTeam, type TestScript } from '../support/office';
import { bareRelay } from './bare-relay';
import { median, type Row } from './measure';

const rounds = 40;
/** Lets both processes end their turns, so that each trip begins with both idle. */
const settle = () => delay(150);

/**
 * A trip is timed at the model: from its telling the asker to ask, until it is called with the answer.
 * Each receiver answers as it is told to: a desk with its final text, a session with SendMessage.
 */
function stopwatch() {
  const laps = new EventEmitter();
  let began = 0;
  const script: TestScript = (request) => {
    const { prompt, calls, desk } = request;
    const [word, round] =
      /(go|ping|pong|wake) (\d+)/.exec(calls[0]?.text ?? prompt)?.slice(1) ?? [];
    const native = (to: string, message: string) =>
      call('SendMessage', { to, message, summary: 'x' });
    if (word === 'pong' || word === 'wake')
      laps.emit(word, performance.now() - (word === 'pong' ? began : 0));
    if (calls.length > 0) return 'Done.';
    if (word === 'go') {
      began = performance.now();
      return desk ? askDesk('b', `ping ${round}`) : native('native-b', `ping ${round}`);
    }
    if (word !== 'ping') return 'Done.';
    const answer = `pong ${round}`;
    return desk ? answer : native('native-a', answer);
  };
  const time = async (word: string, start: () => unknown): Promise<number> => {
    const lap = once(laps, word, { signal: AbortSignal.timeout(20_000) });
    const from = word === 'wake' ? performance.now() : 0;
    await start();
    const [at] = await lap;
    await settle();
    return at - from;
  };
  return { script, time };
}

async function roundTrip(): Promise<Row[]> {
  const { script, time } = stopwatch();
  await using team = await openTeam({ files: { ...agent('a'), ...agent('b') }, script });
  await using relay = bareRelay(team.folder, team.env);
  const streaming = [
    '-p',
    '--input-format=stream-json',
    '--output-format=stream-json',
    '--verbose',
  ];
  const sessions = ['native-a', 'native-b'].map((name) =>
    spawn(
      team.env.DESKS_CLAUDE,
      [...streaming, `--name=${name}`, '--permission-mode=default', '--allowedTools=SendMessage'],
      {
        cwd: team.folder,
        env: team.env,
      },
    ),
  );
  const tell = (at: number, content: string) =>
    sessions[at]!.stdin.write(
      `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`,
    );
  try {
    for (const at of [0, 1])
      await time('wake', () => sessions[at]!.stdout.resume() && tell(at, 'wake 0'));
    await team.desks('start', 'a');
    await team.desks('start', 'b');
    const office = await team.connect();
    const [ours, bare, theirs]: [number[], number[], number[]] = [[], [], []];
    const callsBefore = team.requests.length;
    for (let round = 0; round < rounds; round++) {
      ours.push(await time('pong', () => office.call(ask, { to: 'a', question: `go ${round}` })));
      bare.push(await time('pong', () => relay.tell(`go ${round}`)));
      theirs.push(await time('pong', () => tell(0, `go ${round}`)));
      // Claude Code refuses messages that come too fast.
      await delay(350);
    }
    const calls = team.requests.slice(callsBefore);
    const callsBy = (...desks: unknown[]) =>
      calls.filter(({ desk }) => desks.includes(desk)).length;
    const peer = (value: number) => ({ name: 'SendMessage', value });
    return [
      {
        what: 'Round trip between awake desks',
        value: median(ours),
        unit: 'ms',
        peer: peer(median(theirs)),
        atMost: 0.7,
      },
      {
        what: 'The same through a bare relay, for comparison',
        value: median(bare),
        unit: 'ms',
        peer: peer(median(theirs)),
      },
      {
        what: 'Model calls for that trip',
        value: callsBy('a', 'b') / rounds,
        unit: 'calls',
        peer: peer(callsBy(undefined) / rounds),
      },
    ];
  } finally {
    for (const session of sessions) session.kill();
    await Promise.all(sessions.map((session) => once(session, 'exit')));
  }
}

async function waking(): Promise<Row> {
  const { script, time } = stopwatch();
  await using team = await openTeam({ files: agent('a'), script });
  await team.desks('up');
  const office = await team.connect();
  const session = randomUUID();
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < 40; round++) {
    ours.push(await time('wake', () => office.call(send, { to: 'a', text: `wake ${round}?` })));
    await office.call(stopDesk, { desk: 'a' });
    const args = [
      '-p',
      round ? '--resume' : '--session-id',
      session,
      '--name=own',
      '--permission-mode=default',
      // A desk has the sandbox, and Claude Code sets that up before its first call.
      '--settings={"sandbox":{"enabled":true}}',
    ];
    const how = { cwd: team.folder, env: team.env, stdio: 'ignore' as const };
    const run = () => once(spawn(team.env.DESKS_CLAUDE, [...args, `wake ${round}?`], how), 'exit');
    theirs.push(await time('wake', run));
  }
  const peer = { name: 'claude -p --resume', value: median(theirs) };
  return {
    what: 'Waking a desk, until the model is called',
    value: median(ours),
    unit: 'ms',
    peer,
    atMost: 1.2,
  };
}

async function idleTeam(): Promise<Row[]> {
  const names = Array.from({ length: 50 }, (_, n) => `desk-${n}`);
  await using team = await openTeam({
    files: Object.assign({}, ...names.map((name) => agent(name))),
  });
  const { pid } = await team.desks('up');
  const office = await team.connect();
  for (const desk of names) {
    await office.call(startDesk, { desk });
    await office.call(stopDesk, { desk });
  }
  await delay(10_000);
  const kibibytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)]));
  return [
    {
      what: 'The office, with 50 desks asleep after a start each',
      value: kibibytes / 1024,
      unit: 'MB',
      atMost: 100,
    },
    { what: 'Model calls by that team', value: team.requests.length, unit: 'calls', atMost: 0 },
  ];
}

export default async function (): Promise<Row[]> {
  return [...(await roundTrip()), await waking(), ...(await idleTeam())];
}
