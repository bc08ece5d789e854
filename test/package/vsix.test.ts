import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { readZip } from '@vscode/vsce/out/zip';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { vsixFile } from '../../scripts/project';

// Its names are in lower case.
const files: Map<string, Buffer> = await readZip(vsixFile, () => true);
const names = [...files.keys()].filter((name) => name.startsWith('extension/'));
const textOf = (name: string) =>
  files.get(path.posix.join('extension', name).toLowerCase())?.toString();

test('the .vsix is under 3 MB', () => {
  expect(statSync(vsixFile).size).toBeLessThan(3_000_000);
});

test('it holds no program but scripts, so no Claude Code binary, and no sources', () => {
  const expected =
    /^extension\/(?!src|test|scripts|node_modules|sample).*\.(c?js|css|json|md|txt|svg|png|ttf)$/;
  expect(names.filter((name) => !expected.test(name))).toEqual([]);
  const program = /^(7f454c46|4d5a|cffaedfe|cafebabe)/;
  expect(names.filter((name) => program.test(files.get(name)!.toString('hex', 0, 4)))).toEqual([]);
});

test('it holds every file that its manifest names, the office and the translations', () => {
  const manifest = textOf('package.json')!;
  const named = manifest.match(/(?<=")(\.\/)?(dist|media|schemas)\/[^"]+\.\w+(?=")/g)!;
  const translations = ['ko', 'ja'].flatMap((language) => [
    `package.nls.${language}.json`,
    `dist/l10n/bundle.l10n.${language}.json`,
  ]);
  const needed = [...named, ...translations, 'dist/office.js', 'dist/package.json', 'LICENSE.txt'];
  expect(named).toContain('./dist/extension.cjs');
  expect(needed.filter((name) => textOf(name) === undefined)).toEqual([]);
});

test('its page in the editor has no link or image that leads nowhere', () => {
  const page = textOf('readme.md')!;
  const addresses = new MarkdownIt({ html: true }).render(page).match(/(href|src)="[^"]*"/g) ?? [];
  expect(page).toContain('Desks: Get Started');
  expect(addresses.filter((address) => !/="(https:|#)/.test(address))).toEqual([]);
});

test('its notices name every bundled package, and the terms of the Agent SDK', () => {
  const notices = textOf('dist/THIRD-PARTY-NOTICES.txt')!;
  const listed = new Set(notices.match(/^\S+(?= \d+\.\d+\.\d+\S* \()/gm));
  const bundled = readFileSync('dist/inputs.json', 'utf8').match(
    /(?<=node_modules\/)(@[^/]+\/)?[^/]+/g,
  );
  expect(listed).toContain('@anthropic-ai/claude-agent-sdk');
  expect([...new Set(bundled)].filter((name) => !listed.has(name))).toEqual([]);
  expect(notices).toContain("Anthropic's commercial terms");
});

test('it names no folder of the machine that built it', () => {
  expect(names.filter((name) => files.get(name)!.includes(process.cwd() + path.sep))).toEqual([]);
});
