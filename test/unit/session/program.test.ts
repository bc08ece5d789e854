import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { keepProgram, updateProgram } from '../../../src/core/office/program';
import { scratchFolder } from '../../support/folder';

function install<Result>(build: string, put: (dist: string) => Result) {
  const files = {
    'cli.js': build,
    [`programs-${build}.cjs`]: '',
    'office.js': build,
    'l10n/ko.json': '',
  };
  using dist = scratchFolder({ ...files, 'extension.cjs': '' });
  return put(dist.path);
}

test("after an update, the plugin's path leads to the new Desks, and the old one is gone", () => {
  const cli = install('old', keepProgram);
  expect(install('new', keepProgram)).toBe(cli);
  expect(readFileSync(cli, 'utf8')).toBe('new');
  expect(readdirSync(path.dirname(cli)).sort()).toEqual([
    'cli.js',
    'l10n',
    'office.js',
    'package.json',
    'programs-new.cjs',
  ]);
});

test('the editor updates the copy that a service runs, and makes none that nobody asked for', () => {
  using home = scratchFolder();
  install('old', (dist) => updateProgram(dist, home.path));
  expect(readdirSync(home.path)).toEqual([]);
  const cli = install('old', (dist) => keepProgram(dist, home.path));
  install('new', (dist) => updateProgram(dist, home.path));
  expect(readFileSync(cli, 'utf8')).toBe('new');
});
