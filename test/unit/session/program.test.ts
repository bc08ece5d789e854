import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { keepProgram } from '../../../src/session/program';
import { scratchFolder } from '../../support/folder';

function install(build: string) {
  const files = {
    'cli.js': build,
    [`programs-${build}.cjs`]: '',
    'office.js': build,
    'l10n/ko.json': '',
  };
  using dist = scratchFolder({ ...files, 'extension.cjs': '' });
  return keepProgram(dist.path);
}

test("after an update, the plugin's path leads to the new Desks, and the old one is gone", () => {
  const cli = install('old');
  expect(install('new')).toBe(cli);
  expect(readFileSync(cli, 'utf8')).toBe('new');
  expect(readdirSync(path.dirname(cli)).sort()).toEqual([
    'cli.js',
    'l10n',
    'office.js',
    'package.json',
    'programs-new.cjs',
  ]);
});
