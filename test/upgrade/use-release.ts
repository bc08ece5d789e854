// Uses a released CLI until each of its stored formats has content, and keeps what it stored.
// `npx tsx test/upgrade/use-release.ts DIR/dist/cli.js`, where DIR is a built checkout of 0.1.0.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sealedEnvironment } from '../support/claude';
import { agent, writeFiles } from '../support/folder';
import { call, startModel } from '../support/office';
import { withRemote } from '../support/remote';
import { filesIn, madeIn, saveFixture } from './fixture';

const [folder, home] = [path.join(madeIn, '우리 team'), path.join(madeIn, 'home')];
const log = (day: number) => `## 2026-03-${day}\n\n- Counted ${day} aprons in the back room.\n\n`;
const config = {
  budget: { teamDailyUsd: 40 },
  gate: { rules: ['touch launched'] },
  jobs: {
    digest: { desk: 'chief', prompt: 'Sum up the week.', tools: ['Read'], budgetUsd: 3 },
    orders: { desk: 'chief', prompt: 'Read the orders.', on: { files: 'inbox' } },
  },
};

mkdirSync(madeIn);
writeFiles(folder, {
  ...agent('chief', 'tools: Read\ndesk:\n  role: chief'),
  ...agent('sourcing', 'tools: Read, Write, Bash\ndesk:\n  dailyUsd: 5\n  writes: [out/**]'),
  ...agent('영업', 'tools: Read'),
  'desks/영업/HANDOFF.md': '# 영업\n\n## Prohibitions\n\n- 입금 전에는 발송하지 마세요\n',
  'tidy.cjs': `require('fs').writeFileSync('desks/영업/HANDOFF.md', '# 영업\\n');\n`,
  '.claude/desks.json': JSON.stringify(config, undefined, 2),
  'desks/sourcing/HANDOFF.md': `# Sourcing\n\n## Prohibitions\n\n- Never pay in advance.\n\n${Array.from({ length: 19 }, (_, at) => log(at + 10)).join('')}`,
});

const model = await startModel(({ prompt, calls }) => {
  const ticket = /your ticket, id "(.+?)"/.exec(prompt)?.[1];
  const order = /^call (\w+) (.*)/.exec(prompt);
  if (prompt.startsWith('Break')) return { status: 400, message: 'The model is out to lunch.' };
  if (calls.length > 0) return undefined;
  if (order) return call(`mcp__desks__${order[1]}`, JSON.parse(order[2]!));
  if (ticket && prompt.includes('Ponder')) return new Promise(() => undefined);
  return ticket
    ? call('mcp__desks__finish_ticket', { id: ticket, evidence: 'Three quotes are in.' })
    : undefined;
});
const env = { ...sealedEnvironment(home, model.url), TZ: 'UTC' };
const { git, commit } = withRemote(folder, home);

async function desks(...words: string[]) {
  const command = [path.resolve(process.argv[2]!), '--json', ...words];
  const { stdout } = await promisify(execFile)(process.execPath, command, { cwd: folder, env });
  return JSON.parse(stdout);
}

async function until<T>(look: () => Promise<T>) {
  for (let tries = 0; tries < 100; tries++) {
    const found = await look();
    if (found) return found;
    await sleep(300);
  }
  throw new Error(`Never so: ${look}\n${JSON.stringify(await desks('gate', 'list'))}`);
}

/** Answers what waits at the gate, or for a permission, once `action` has got there. */
async function answer(action: Promise<unknown>, verb: string, ...more: string[]) {
  const isPrompt = ({ kind }) => kind === 'gate' || kind === 'permission';
  const { id } = await until(async () => (await desks('gate', 'list')).find(isPrompt));
  await desks('gate', verb, id, ...more);
  await action;
}

/** The rest of a transcript is Claude Code's own prompts, and facts about the machine. */
function keepOnlyTalk(transcript: string) {
  const records = readFileSync(transcript, 'utf8').trim().split('\n');
  const talk = records
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === 'user' || type === 'assistant')
    .map((record, at, all) => ({ ...record, parentUuid: all[at - 1]?.uuid ?? null }));
  writeFileSync(transcript, talk.map((record) => `${JSON.stringify(record)}\n`).join(''));
}

const run = (command: string) => desks('ask', 'sourcing', `run: ${command}`);

try {
  git('add', '.');
  commit();
  await desks('trust', '--edits');
  await desks('handoff', 'sync', 'commit');
  await desks('archive', 'set', '--keep', 'off');
  await desks('jobs', 'approve', 'orders');
  await desks('cost', 'raise', '55');
  await desks('decide', 'add', 'We ship by sea', '--why', 'Air costs four times as much');
  await desks('delegate', 'Photograph the aprons');
  await desks('handoff', 'distill', 'sourcing', '--apply', '--budget', '500');

  await desks('ask', 'chief', 'ask 영업: 리넨 재고는?');
  await desks('ask', 'chief', 'call delegate {"task": "Translate the label"}');
  await desks('ask', 'chief', 'call update_handoff {"lessons": ["Ask for samples first."]}');
  await desks('run', 'digest');
  await desks('verify', 'chief', '영업');
  await answer(run('git push -q'), 'approve', '--choice', 'always');
  await answer(run('node -p 6*7'), 'approve', '--choice', 'always');
  await answer(run('touch launched'), 'deny', 'Not before March');

  const quotes = await desks(
    'queue',
    'add',
    'Get quotes',
    '--owner',
    'sourcing',
    '--check',
    'node -p 1',
  );
  const lease = await desks(
    'queue',
    'add',
    'Sign the lease',
    '--owner',
    'user',
    '--priority',
    'urgent',
  );
  await desks('queue', 'add', '가격표 만들기', '--owner', '영업', '--blocked-by', lease.id);
  await desks('up');
  await until(async () => {
    const check = (await desks('gate', 'list')).find(({ kind }) => kind === 'permission');
    if (check) await desks('gate', 'approve', check.id);
    return (await desks('queue', 'show', quotes.id)).status === 'done';
  });
  await desks('report');

  // Trouble that is still there when the office closes.
  await answer(run('node tidy.cjs'), 'approve');
  await desks('ask', '영업', 'Break').catch(() => undefined);
  writeFiles(folder, { '.git/index.lock': '' });
  await run('mkdir -p out && echo 4.20 > out/linen.txt');
  await desks('queue', 'add', 'Ponder the logo', '--owner', 'chief');
  await until(async () => model.requests.some(({ prompt }) => prompt.includes('Ponder')));
  await desks('send', 'chief', 'When you are free, order tea');
  writeFiles(folder, agent('legal', 'tools: Read\ndesk:\n  role: gatekeeper'));
  await desks('approvals', 'gatekeeper', 'plan');
  await desks('webhook', 'set', 'http://127.0.0.1:9/hook');
  await desks('down');
  for (const file of filesIn(path.join(env.CLAUDE_CONFIG_DIR, 'projects'))) keepOnlyTalk(file);
  await desks('archive', 'set', '--keep', 'everywhere', '--desks-search', 'all');
  await desks('archive');
  saveFixture();
} finally {
  await desks('down');
  model.close();
  rmSync(madeIn, { recursive: true });
}
