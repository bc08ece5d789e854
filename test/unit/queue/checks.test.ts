import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { findBash } from '../../../src/agents/claude/bash';
import { bashRuling } from '../../../src/agents/claude/bash-rules';
import { isAlive, markOf } from '../../../src/base/process';
import { runCheck } from '../../../src/features/queue/check';
import { scratchFolder } from '../../support/folder';

const { signal } = new AbortController();
const bash = findBash(process.env)!;
const run = (command: string, more = {}) =>
  runCheck({ bash, command, cwd: '.', env: { PATH: process.env.PATH }, signal, ...more });
const node = (code: string) => `"${process.execPath}" -e "${code}"`;

describe('running a check', () => {
  test('gives its exit code and its output, without colours', async () => {
    const result = await run(node("console.error('\\u001b[31mno');process.exitCode=4"));
    expect(result).toEqual({ passed: false, ending: 'exit code 4', output: 'no\n' });
  });

  test.each([
    ['false\ntrue', false],
    ['! true\ntrue', false],
    ['false && true # 둘 다\n\ntrue', false],
    ['cat <<E | grep -q no\nyes\nE\ntrue', false],
    ['cat <<E | grep -q yes\nyes\nE\ntrue', true],
    ['if false\nthen exit 1\nfi\nfalse ||\n  true', true],
    ['false\necho "exit: $?"', false],
  ])('of several lines, each must pass: %j', async (script, passed) => {
    const output = passed ? '' : `This line failed: ${script.split('\n')[0]}\n`;
    expect(await run(script)).toMatchObject({ passed, output });
  });

  test('reads it as Bash on every system, to the letter', async () => {
    const { output } = await run(String.raw`[[ -n 1 ]] && printf '%s|' 'a\\b' "%PATH% & 가격"`);
    expect(output).toBe(String.raw`a\\b|%PATH% & 가격|`);
  });

  test('keeps the start and the end of a flood of output', async () => {
    const { passed, output } = await run(node("console.log('first'+'x'.repeat(5e6)+'last')"));
    expect([passed, output.length < 9000]).toEqual([true, true]);
    expect(output).toMatch(/^first[^]*left out[^]*last\n$/);
  });

  test('fails it at the time limit', async () => {
    const result = await run(node('setInterval(()=>{},1000)'), { seconds: 0.2 });
    expect(result).toMatchObject({ passed: false, ending: 'no end within 0.2 s' });
  });

  test('does not count the time that the machine sleeps', async () => {
    using folder = scratchFolder({});
    const running = run('until test -e go; do sleep 0.02; done', { cwd: folder.path, seconds: 1 });
    // No timer runs, as in a sleep, until well past the limit.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
    writeFileSync(path.join(folder.path, 'go'), '');
    expect(await running).toMatchObject({ passed: true });
  });

  test('ends what it started when it is called off', async () => {
    using folder = scratchFolder({ pid: '' });
    const cancel = new AbortController();
    const command = `${node("fs.writeFileSync('pid',''+process.pid);setInterval(()=>{},1000)")} && echo`;
    const running = run(command, { cwd: folder.path, signal: cancel.signal });
    const pid = () => readFileSync(path.join(folder.path, 'pid'), 'utf8');
    await expect.poll(pid).not.toBe('');
    const mark = markOf(Number(pid()))!;
    cancel.abort(new Error('Called off.'));
    await expect(running).rejects.toThrow('Called off.');
    await expect.poll(() => isAlive(mark)).toBe(false);
  });
});

describe("the owner's permissions", () => {
  const permissions = {
    allow: ['Bash(npm test:*)', 'Bash(make * check)'],
    ask: ['Bash(git *)'],
    deny: ['Bash(rm *)'],
  };

  test.each([
    ['test -f out.txt && ! grep -q "TO DO" out.txt 2>/dev/null', 'allow'],
    ['npm test', 'allow'],
    ['npm test -- --run | tail -5', 'allow'],
    ['make -C docs check', 'allow'],
    ['npm testing', 'unsure'],
    ['npm test; curl example.com', 'unsure'],
    ['npm test "$(whoami)"', 'unsure'],
    ['PATH=. npm test', 'unsure'],
    ['echo a > notes.txt', 'unsure'],
    ['cat ../secret', 'unsure'],
    ['cat ~/secret', 'unsure'],
    ['grep --file=/secret a', 'unsure'],
    ["test -v 'a[$(whoami)]'", 'unsure'],
    ['git status', 'ask'],
    ['npm test && rm out.txt', 'deny'],
    ['(rm out.txt)', 'deny'],
  ])('%s: %s', (command, ruling) => {
    expect(bashRuling(command, [{ permissions }], 'default')).toBe(ruling);
  });

  test('a hook, or a rule on reading, leaves the choice to the user', () => {
    const hooks = { PreToolUse: [{ hooks: [] }] };
    expect(bashRuling('npm test', [{ permissions }, { hooks }], 'default')).toBe('unsure');
    expect(bashRuling('cat .env', [{ permissions: { deny: ['Read(.env)'] } }], 'default')).toBe(
      'unsure',
    );
  });
});
