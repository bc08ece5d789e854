import path from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findFile } from '../../../src/editor/pages/file-address';
import { markdownBlocks, plainText } from '../../../webview/frame/markdown-html';
import { splitAtPaths } from '../../../webview/frame/paths-in-text';
import { scratchFolder } from '../../support/folder';

const markdownHtml = (text: string, marked?: RegExp) => markdownBlocks(text, marked).join('');

describe('Markdown on a page', () => {
  test('keeps its structure and its web links', () => {
    expect(markdownHtml('**hi** [shop](https://example.com)')).toBe(
      '<p><strong>hi</strong> <a href="https://example.com">shop</a></p>\n',
    );
  });

  test('links a bare web address, and takes the name of a file for no site', () => {
    expect(markdownHtml('https://example.com/a and README.md')).toBe(
      '<p><a href="https://example.com/a">https://example.com/a</a> and <span data-file="README.md">README.md</span></p>\n',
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
      '```js\n',
      '`',
      '- [x] ',
      'a/b.md',
      '"',
      ' ',
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (parts) => {
        for (const tag of markdownHtml(parts.join('')).match(/<[^>]*>/g) ?? []) {
          expect(tag).toMatch(
            /^<\/?(p|br|pre|code|table|thead|tbody|tr|th|td|a|span|div|button|ul|li|input)( (class|title|type|role|tabindex|aria-label|data-file)="[^"]*"| href="https:[^"]*"| disabled| checked)*>$/,
          );
        }
      }),
      { numRuns: 500 },
    );
  });
});

test('a table keeps its alignment, a task has its box, and code has colours', () => {
  expect(markdownHtml('|a|b|\n|:-:|-:|\n|1|2|')).toContain('<td class="right">2</td>');
  expect(markdownHtml('- [x] Order\n- [ ] Pay').match(/disabled( checked)?/g)).toEqual([
    'disabled checked',
    'disabled',
  ]);
  expect(markdownHtml('```py\nreturn 1\n```')).toContain('<span class="hljs-keyword">return');
});

test('the words of a search are marked, and stay text', () => {
  expect(markdownHtml('**a <b> c**', /(<b>)/)).toContain('a <mark>&lt;b&gt;</mark> c');
});

test('a text comes block by block, and as one plain line', () => {
  const text = '## Tea\n- **one**\n  - two\n---\n> `three`';
  expect(markdownBlocks(text).map((html) => /\w+/.exec(html)![0])).toEqual([
    'h2',
    'ul',
    'hr',
    'blockquote',
  ]);
  expect(plainText(text)).toBe('Tea one two three');
});

describe('a path in a text', () => {
  test.each([
    ['See out/report.md.', ['out/report.md']],
    ['(src/a.ts:12:3), and b.csv#L4!', ['src/a.ts:12:3', 'b.csv#L4']],
    ['결과는 output/견적서.xlsx에 있습니다', ['output/견적서.xlsx']],
    ['詳細はout/ほうじ茶.mdとb.csvをご覧ください', ['out/ほうじ茶.md', 'b.csv']],
    ['`my notes/a b.md:3` or `x = 1`', ['my notes/a b.md:3']],
    [
      '[a.md](<my notes/a b.md>) [b](견적%20서.md:7) ![c](c.png)',
      ['my notes/a b.md', '견적 서.md:7', 'c.png'],
    ],
    ['It costs 3.50, at https://example.com/a.html [x](//host/a) [y](#top)', ['//host/a']],
  ])('is found in %s', (text, paths) => {
    const found = markdownHtml(text).matchAll(/data-file="(.*?)"/g);
    expect([...found].map(([, file]) => file)).toEqual(paths);
  });

  test('takes no letter out of the text', () => {
    const pieces = fc.constantFrom('a', '.md', '/', '.', ' ', ':1', 'を', '에', 'C:\\', '#L2');
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 12 }), (parts) => {
        const text = parts.join('');
        expect(splitAtPaths(text).reduce((all, part) => all + part.text, '')).toBe(text);
      }),
    );
  });

  test("names a file and its line, only within the team's folders", () => {
    using outer = scratchFolder({ 'team/shop/견적 서.md': '', 'private.md': '' });
    const root = path.join(outer.path, 'team');
    const file = path.join(root, 'shop', '견적 서.md');
    const find = (written: string, base?: string) => findFile(written, [root], base);

    expect(find('shop/견적 서.md:12:3')).toEqual({ file, line: 12 });
    expect(find('shop\\견적 서.md#L4-L9'.normalize('NFD'))).toEqual({ file, line: 4 });
    expect(find('./견적 서.md#prices', 'shop')).toEqual({ file });
    expect(find(`${pathToFileURL(file).href}#L2`)).toEqual({ file, line: 2 });
    for (const other of ['../private.md', '..\\private.md', 'gone.md', '#L1', 'a\0.md'])
      expect(find(other)).toBeUndefined();
  });
});
