import { execFileSync } from 'node:child_process';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Need } from '../../../src/core/needs/need';
import { launchers } from '../../../src/features/desks/editor/launchers';
import { recentLimit, withChanges } from '../../../src/core/exchange/recent';
import { quickChoice, withHiddenShown } from '../../../src/features/today/editor/summary';
import { relativeTime } from '../../../src/editor/relative-time';
import type { Exchange } from '../../../src/core/exchange/exchange';
import { markdownHtml } from '../../../webview/frame/markdown-html';
import { scratchFolder } from '../../support/folder';

describe('Markdown on a page', () => {
  test('keeps its structure and its web links', () => {
    expect(markdownHtml('**hi** [shop](https://example.com)')).toBe(
      '<p><strong>hi</strong> <a href="https://example.com">shop</a></p>\n',
    );
  });

  test('links a bare web address, but not the name of a file', () => {
    expect(markdownHtml('https://example.com/a and README.md')).toBe(
      '<p><a href="https://example.com/a">https://example.com/a</a> and README.md</p>\n',
    );
  });

  test.each([
    ['次は**「新茶」**を売る', '次は<strong>「新茶」</strong>を売る'],
    ['**注意：**税込、**10%**です', '<strong>注意：</strong>税込、<strong>10%</strong>です'],
    ['**린넨(마)**은 품절', '<strong>린넨(마)</strong>은 품절'],
    ['상자 30*20*10 cm, *2*', '상자 30*20*10 cm, <em>2</em>'],
    ['単価 * 個数 * 税、商品_一覧_表', '単価 * 個数 * 税、商品_一覧_表'],
  ])('is bold with no space beside it, in Japanese and Korean: %s', (text, html) => {
    expect(markdownHtml(text)).toBe(`<p>${html}</p>\n`);
  });

  test.each([
    ['詳細はhttps://example.com/aにあります', 'https://example.com/a'],
    ['https://example.com/をご覧ください', 'https://example.com/'],
    ['（https://example.com/a）、次に', 'https://example.com/a'],
    ['https://example.com에서 확인', 'https://example.com'],
    ['https://example.com/wiki/ほうじ茶 です', 'https://example.com/wiki/ほうじ茶'],
  ])('ends a bare address where the sentence goes on: %s', (text, address) => {
    expect(markdownHtml(text)).toContain(`<a href="${encodeURI(address)}">${address}</a>`);
  });

  test('never yields a script, an image, a style or a link that runs something', () => {
    const pieces = [
      '<script>',
      '<img src=x>',
      '![a]',
      '[a]',
      '(command:x)',
      '(JavaScript:x)',
      '(https://a.b)',
      '(file:///a)',
      '<vscode://a>',
      '[a]: data:x',
      '\n',
      '|a|\n|-:|\n',
      '```',
      '"',
      ' ',
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (parts) => {
        for (const tag of markdownHtml(parts.join('')).match(/<[^>]*>/g) ?? []) {
          expect(tag).toMatch(
            /^<\/?(p|br|pre|code|table|thead|tbody|tr|th|td|a)( class="[^"]*"| href="https:[^"]*"( title="[^"]*")?)?>$/,
          );
        }
      }),
      { numRuns: 500 },
    );
  });
});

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
