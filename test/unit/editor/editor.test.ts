import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Need } from '../../../src/core/needs/need';
import { launchers } from '../../../src/features/desks/editor/launchers';
import { recentLimit, withChanges } from '../../../src/core/exchange/recent';
import { quickChoice, withHiddenShown } from '../../../src/features/today/editor/summary';
import { relativeTime } from '../../../src/editor/relative-time';
import type { Exchange } from '../../../src/core/exchange/exchange';
import { scratchFolder } from '../../support/folder';

describe('a need', () => {
  const allow = { id: 'allow', label: 'Allow', approves: true };
  const need = (more: Partial<Need>): Need => ({
    ...{ id: '1', at: 0, desk: 'chief', kind: 'permission', title: 'Run a command' },
    ...{ tool: 'Bash', input: {}, action: 'npm test', choices: [allow] },
    ...more,
  });

  test('can be allowed from a notification only if all of it can be read there', () => {
    expect(quickChoice(need({}))).toBe(allow);
    for (const more of [
      { action: 'npm test\nrm -r .' },
      { action: 'x'.repeat(101) },
      { action: 'echo \u202Etxt' },
      { kind: 'gate' as const },
      { tool: 'Write', facts: [{ label: 'New text', text: 'Hello' }] },
    ]) {
      expect(quickChoice(need(more))).toBeUndefined();
    }
  });

  test('shows the characters that would hide part of its action', () => {
    expect(withHiddenShown('rm \u202Ea\rb\r\n\t한글')).toBe('rm <U+202E>a<U+000D>b\r\n\t한글');
  });
});

test('the recent exchanges are the newest, each once and as it last was', () => {
  const exchange = (id: number, state: Exchange['state']) =>
    ({ id: String(id), state, at: { queued: id } }) as Exchange;
  const known = Array.from({ length: recentLimit }, (_, id) => exchange(id, 'queued'));
  const recent = withChanges(known, [exchange(199, 'failed'), exchange(200, 'queued')]);
  expect(recent.slice(0, 2)).toEqual([exchange(200, 'queued'), exchange(199, 'failed')]);
  expect(recent).toHaveLength(recentLimit);
});

test("a time reads naturally in the user's language", () => {
  expect(relativeTime(-20_000, 'en', 0)).toBe('now');
  expect(relativeTime(-300_000, 'ko', 0)).toBe('5분 전');
  expect(relativeTime(7_200_000, 'ja', 0)).toBe('2 時間後');
});

test("the terminal's `desks` passes its words on, from any path, with the editor run as Node", () => {
  const cli = "it's 100% $HOME 한글/cli.cjs";
  using folder = scratchFolder({
    [cli]: 'console.log(process.env.ELECTRON_RUN_AS_NODE, process.argv[2])',
  });
  const scripts = launchers(process.execPath, path.join(folder.path, cli));
  using bin = scratchFolder(scripts);
  const [shell, ...words] = 'desks.cmd' in scripts ? ['cmd', '/c', 'desks.cmd'] : ['sh', 'desks'];
  expect(
    execFileSync(shell!, [...words, 'two words'], { cwd: bin.path, encoding: 'utf8' }).trim(),
  ).toBe('1 two words');
});
