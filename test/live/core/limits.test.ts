import { spawnSync } from 'node:child_process';
import { linkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sealedEnvironment } from '../../support/claude';
import { agent, scratchFolder, type Files } from '../../support/folder';
import { cliPath } from '../../support/office';

/* The refusals of docs/reference/limits.md, each in a process that has little memory and little time. */

const mebibyte = 1024 * 1024;
const x = (length: number) => 'x'.repeat(length);
const many = <T>(count: number, item: (at: number) => T) =>
  Array.from({ length: count }, (_, at) => item(at));
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
const aliasBomb = `a0: &a0 [x]\n${many(12, (at) => `a${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]`).join('\n')}`;

const config = (value: unknown): Files => ({
  '.claude/desks.json': typeof value === 'string' ? value : JSON.stringify(value),
});
const ticket = (more: string): Files => ({
  'queue/t.md': `---\ntitle: T\nstatus: open\n${more}\n---\n`,
});
const handoff = (text: string): Files => ({ 'desks/a/HANDOFF.md': text });
const request = (text: string): Files => ({ 'ops/active/cowork-pending.md': text });

/** All that a capped process prints. It must end by itself. */
function capped(program: string, args: string[], files: Files = {}, input = '') {
  using folder = scratchFolder({ ...agent('a'), ...files });
  using home = scratchFolder();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--max-old-space-size=128', program, ...args],
    {
      cwd: folder.path,
      env: sealedEnvironment(home.path),
      input,
      encoding: 'utf8',
      timeout: 30_000,
      maxBuffer: Infinity,
    },
  );
  expect([0, 1, 2]).toContain(status);
  return (stderr + stdout).slice(0, 5000);
}

const move = 'queue move t blocked';
const distill = 'handoff distill a';

test.each<[what: string, command: string, said: RegExp, files: Files, stdin?: string]>([
  ['a large definition', 'lint', /limit of 1 MiB/, agent('a', '', x(mebibyte))],
  [
    'a long name',
    'lint',
    /256/,
    { '.claude/agents/b.md': `---\nname: ${x(257)}\ndescription: B\n---\n` },
  ],
  ['long front matter', 'lint', /131072 characters/, agent('a', `note: ${x(140_000)}`)],
  ['YAML aliases in a definition', 'lint', /alias/, agent('a', aliasBomb)],
  ['deep YAML in a definition', 'lint', /nested deeper/, agent('a', `x:\n${' -'.repeat(40_000)}`)],
  ['a large desks.json', 'queue list', /limit of 1 MiB/, config({ x: x(mebibyte) })],
  ['a deep desks.json', 'queue list', /nested deeper/, config(nested(400_000))],
  ['deep settings', 'lint', /nested deeper/, { '.claude/settings.json': nested(400_000) }],
  ['a deep desks.json under check', 'lint', /nested deeper/, config(nested(400_000))],
  ['too many projects', 'lint', /200/, config({ projects: many(201, String) })],
  [
    'too many jobs',
    'jobs',
    /500/,
    config({ jobs: Object.fromEntries(many(501, (at) => [`j${at}`, {}])) }),
  ],
  ['a large ticket', move, /limit of 1 MiB/, ticket(`note: ${x(mebibyte)}`)],
  [
    'too many fields in a ticket',
    move,
    /2000 lines/,
    ticket(many(2001, (at) => `k${at}: 1`).join('\n')),
  ],
  ['YAML aliases in a ticket', move, /alias/, ticket(aliasBomb)],
  ['deep YAML in a ticket', move, /nested deeper/, ticket(`x:\n${' -'.repeat(40_000)}`)],
  ['a deep queue', 'queue list', /8/, { [`queue/${'d/'.repeat(10)}t.md`]: '' }],
  ['a long title', `queue add ${x(301)}`, /300/, {}],
  ['a long body', 'queue add T --body -', /100000/, {}, x(100_001)],
  ['a large handoff', distill, /limit of 4 MiB/, handoff(x(4 * mebibyte + 1))],
  ['a handoff of very many lines', distill, /100000 lines/, handoff('- x\n'.repeat(900_000))],
  ['a huge budget', `${distill} --budget 100001`, /100000/, handoff('x')],
  ['a long message', 'send a -', /200000/, {}, x(200_001)],
  ['endless input', 'send a -', /limit of 4 MiB/, {}, x(64 * mebibyte)],
  ['a long prompt', 'run --desk a', /150000/, {}, x(150_001)],
  ['an endless prompt', 'run --desk a', /limit of 4 MiB/, {}, x(64 * mebibyte)],
  ['a long run', 'run --desk a -p hi --timeout 1441', /1440/, {}],
  ['a long wait for an answer', 'ask a hi --timeout 86401', /86400/, {}],
  ['a long task', 'delegate -', /200000/, {}, x(200_001)],
  ['a long wait for a result', 'delegate hi --wait 10081', /10080/, {}],
  ['too many files to read', `review ${many(201, () => '.').join(' ')}`, /200/, {}],
  [
    'a large request',
    'delegations wait ops/active/cowork-pending.md --minutes 0.01',
    /limit of 4 MiB/,
    request(x(4 * mebibyte + 1)),
  ],
  ['a long search', `search ${x(2001)}`, /2000/, {}],
  ['too many days of cost', 'cost --days 3661', /3660/, {}],
])('%s is refused', (_what, command, said, files, stdin) => {
  expect(capped(cliPath, command.split(' '), files, stdin)).toMatch(said);
});

test('a queue of too many files is refused', () => {
  using board = scratchFolder({ 'queue/0.md': '' });
  const at = (n: number) => path.join(board.path, 'queue', `${n}.md`);
  // A link is quicker to make than a file, and Windows allows 1,023 to each.
  for (let n = 1; n <= 100_000; n++) {
    if (n % 1000 === 0) writeFileSync(at(n), '');
    else linkSync(at(n - 1), at(n));
  }
  expect(capped(cliPath, ['-C', board.path, 'queue', 'list'])).toMatch(/limit of 100000 files/);
});

test.each([
  ['quotes', `${'>'.repeat(1_000_000)} x`],
  ['lists', `${'- '.repeat(500_000)}x`],
  ['brackets', '['.repeat(1_000_000)],
])('Markdown with very deep %s is read as text', (_what, text) => {
  expect(capped(cliPath, distill.split(' '), handoff(`# a\n\n${text}\n`))).toContain('characters');
});

test('brackets that YAML would take for deep lists are read as text, and the ticket can be edited', () => {
  expect(capped(cliPath, move.split(' '), ticket(`x: ${'['.repeat(60_000)}`))).toContain(
    '[blocked',
  );
});

const built = scratchFolder();
const probe = path.join(built.path, 'probe.cjs');
beforeAll(() => {
  const entryPoints = ['test/support/limit-worker.ts'];
  buildSync({
    entryPoints,
    outfile: probe,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    logLevel: 'error',
  });
});
afterAll(() => built[Symbol.dispose]());

test.each<[what: string, probed: string, said: RegExp, input: string]>([
  ['a large command', 'shell', /limit of 1 MiB/, x(mebibyte + 1)],
  [
    'deep substitution',
    'shell',
    /too deeply nested/,
    `${'$('.repeat(100_000)}ls${')'.repeat(100_000)}`,
  ],
  [
    'deep subshells',
    'shell',
    /too deeply nested/,
    `${'( '.repeat(100_000)}ls${' )'.repeat(100_000)}`,
  ],
  [
    'deep groups',
    'shell',
    /too deeply nested/,
    `${'{ '.repeat(100_000)}ls${'; }'.repeat(100_000)}`,
  ],
  ['deep wrappers', 'shell', /too deeply nested/, `${'env '.repeat(100_000)}ls`],
  ['a command of very many parts', 'shell', /too long/, 'ls;'.repeat(100_000)],
  ['too many variables', 'shell', /too long/, many(1100, (at) => `v${at}=1`).join(';')],
  ['too many gate rules', 'rules', /500/, JSON.stringify({ rules: many(501, String) })],
  ['a long plan', 'plan', /20000/, x(20_001)],
  ['too many desks in one question', 'askMany', /20/, JSON.stringify(many(21, String))],
  ['a large handoff update', 'update', /50/, JSON.stringify({ done: many(51, String) })],
  [
    'a flood of updates that must wait',
    'waitingUpdates',
    /200 updates/,
    '<<<<<<<\n=======\n>>>>>>>\n',
  ],
  [
    'a handoff too long for Claude',
    'proposal',
    /300000 characters/,
    `- ${x(38)}\n`.repeat(100_000),
  ],
  ['a flood of requests', 'requests', /200 requests/, ''],
  ['a flood of runs', 'runs', /100 runs/, ''],
  ['a job that sets itself off', 'triggers', /^Held back after 12 runs\. 12 ran in all/, ''],
  ['a flood of messages', 'flood', /1000 messages/, ''],
  ['an endless chain of questions', 'chain', /after 12 questions/, ''],
])('%s is refused', (_what, probed, said, input) => {
  expect(capped(probe, [probed], {}, input)).toMatch(said);
});
