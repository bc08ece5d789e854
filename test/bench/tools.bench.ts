import { appendFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { freshStart } from '../../src/core/desk/operations';
import { ask } from '../../src/core/exchange/operations';
import { answerNeed, needsTopic } from '../../src/core/needs/operations';
import { agent, type Files } from '../support/folder';
import { longHandoff } from '../support/handoffs';
import { manyDesks } from '../support/many-desks';
import { call, openTeam, type TestScript } from '../support/office';
import { generatedTickets } from '../support/queue';
import { transcriptIn } from '../support/transcript';
import { median, type Row } from './measure';

const rounds = 7;
/** Lets the office take in one call's writes, so that the next call does not pay for them. */
const settleMs = 40;

type Input = (round: number) => Record<string, unknown>;

/** Tickets 1, 11, 21… are open, and have no owner and no blocker. */
const openTicket = (round: number) => `task-${round * 10 + 1}`;

const features: Record<string, Record<string, Input>> = {
  tickets: {
    add_ticket: (round) => ({ title: `Count shelf ${round}`, owner: 'user' }),
    claim_ticket: (round) => ({ id: openTicket(round) }),
    update_ticket: (round) => ({ id: openTicket(round), note: 'Half is counted.' }),
    finish_ticket: (round) => ({ id: openTicket(round), evidence: 'All is counted.' }),
  },
  decisions: {
    reopen_decision: (round) => ({ id: `d-${round}`, evidence: 'The price has doubled.' }),
    record_decision: (round) => ({ title: `Ship on day ${round}`, why: 'It is cheaper.' }),
  },
  'the handoff': {
    update_handoff: (round) => ({ done: [`Counted shelf ${round}`], lessons: [`Tip ${round}`] }),
  },
  delegation: { delegate: (round) => ({ task: `Check price list ${round}`, waitMinutes: 60 }) },
  searching: { search: (round) => ({ text: round % 2 ? 'vendor quux' : 'supplier 7' }) },
  approval: { request_approval: (round) => ({ plan: `Announce sale ${round}` }) },
};

/**
 * Calls each tool once a turn, and a Read of a small file before each feature. A call is timed at
 * the model: from its making the call, until it is called with the result.
 */
function stopwatch() {
  const steps = Object.values(features).flatMap((tools): [string, Input?][] => [
    ['Read'],
    ...Object.entries(tools),
  ]);
  const times = new Map(steps.map(([tool]) => [tool, [] as number[]]));
  let calledAt = 0;
  const script: TestScript = async ({ prompt, calls }) => {
    const elapsed = performance.now() - calledAt;
    const [, round, folder = ''] = /^go (\d+) in (.+)/.exec(prompt) ?? [];
    if (round === undefined) return 'Done.';
    const last = calls.at(-1);
    if (last?.isError) return `${last.tool} failed: ${last.text}`;
    if (last) times.get(steps[calls.length - 1]![0])!.push(elapsed);
    const [tool, input] = steps[calls.length] ?? [];
    if (!tool) return 'Timed.';
    await delay(settleMs);
    calledAt = performance.now();
    return input
      ? call(`mcp__desks__${tool}`, input(Number(round)))
      : call(tool, { file_path: path.join(folder, `notes/${calls.length}.txt`) });
  };
  return { script, medianOf: (tool: string) => median(times.get(tool)!) };
}

function filesAt(scale: number): Files {
  const many = (count: number, file: (n: number) => [string, string]) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));
  const why = 'It was the cheapest of three, and its samples came on time. '.repeat(8);
  return {
    ...manyDesks(20 * scale),
    ...agent('writer'),
    ...generatedTickets(100 * scale),
    ...many(30 * scale, (n) => [
      `backlog/decisions/d-${n}.md`,
      `---\nid: d-${n}\ntitle: Buy from supplier ${n}\nstatus: standing\n---\n## Why\n\n${why}\n`,
    ]),
    ...many(30, (n) => [`notes/${n}.txt`, 'A small file.\n']),
    'desks/writer/HANDOFF.md': longHandoff('en', 200 * scale).text,
  };
}

async function timeTools(scale: number, size: string): Promise<Row[]> {
  const { script, medianOf } = stopwatch();
  await using team = await openTeam({ files: filesAt(scale), script });
  for (let n = 0; n < 50 * scale; n++) {
    const { file, line, say } = transcriptIn(team.env.CLAUDE_CONFIG_DIR, team.folder);
    const talk = () => line('user', `Order ${n} of the invoice 입금 확인 is in stock. `.repeat(20));
    do appendFileSync(file, Array.from({ length: 20 }, talk).join(''));
    while (statSync(file).size < 100_000);
    if (n === 0) say('user', 'Never order from Vendor Quux');
  }
  await team.desks('archive', 'set', '--desks-search', 'all');
  await team.desks('start', 'writer');
  const office = await team.connect();
  office.watch(needsTopic, (needs) => {
    const request = needs.find(({ kind }) => kind === 'gate');
    // The list may be published again before the answer has arrived.
    if (request) office.call(answerNeed, { id: request.id, choice: 'approve' }).catch(() => null);
  });

  for (let round = 0; round < rounds; round++) {
    await office.call(freshStart, { desk: 'writer' });
    const result = await office.call(ask, {
      to: 'writer',
      question: `go ${round} in ${team.folder}`,
    });
    if (!('answer' in result) || result.answer !== 'Timed.')
      throw new Error(JSON.stringify(result));
  }

  return Object.entries(features).map(([feature, tools]) => {
    const [slowest = ''] = Object.keys(tools).sort((a, b) => medianOf(b) - medianOf(a));
    return {
      what: `The slowest desk tool for ${feature} (${slowest}), ${size}`,
      value: medianOf(slowest),
      unit: 'ms',
      peer: { name: "Claude Code's Read", value: medianOf('Read') },
    };
  });
}

export default async function (): Promise<Row[]> {
  return [...(await timeTools(1, 'usual size')), ...(await timeTools(10, 'ten times that'))];
}
