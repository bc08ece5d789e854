import { exec } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { root } from '../../scripts/project';
import { agent, scratchFolder } from '../support/folder';
import { openTeam } from '../support/office';

/** npm needs the developer's own registry settings and cache, which lie in the real home. */
const home = userInfo().homedir;

async function shell(
  command: string,
  cwd: string,
  env: NodeJS.ProcessEnv = { ...process.env, HOME: home, USERPROFILE: home },
) {
  return (await promisify(exec)(command, { cwd, env })).stdout;
}

/** Installs the package outside the checkout, and has one desk ask another with its `desks`. */
async function doTheMainJob(source: string) {
  using prefix = scratchFolder({ 'package.json': '{}' });
  await shell(`npm install --prefer-offline --no-audit --no-fund "${source}"`, prefix.path);
  const modules = path.join(prefix.path, 'node_modules');
  expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['desks']);
  expect(existsSync(path.join(modules, 'desks/dist/THIRD-PARTY-NOTICES.txt'))).toBe(true);
  expect(existsSync(path.join(modules, 'desks/src'))).toBe(false);

  await using team = await openTeam({ files: { ...agent('a'), ...agent('b') }, trust: false });
  const PATH = [path.join(modules, '.bin'), team.env.PATH].join(path.delimiter);
  const desks = async (words: string) =>
    JSON.parse(await shell(`desks --json ${words}`, team.folder, { ...team.env, PATH }));

  await desks('trust');
  expect(await desks('list')).toMatchObject([{ name: 'a' }, { name: 'b' }]);
  expect((await desks('ask a "ask b: stock?"')).answer).toBe('b (rehearsal) has read: stock?');
  expect(await desks('verify a b')).toMatchObject({ ok: true });
}

test('installed from npm pack, the CLI does the main job', async () => {
  using packed = scratchFolder();
  await shell(`npm pack --ignore-scripts --pack-destination "${packed.path}"`, root);
  await doTheMainJob(path.join(packed.path, readdirSync(packed.path)[0]!));
}, 300_000);

test('installed from a git URL, the CLI builds itself and does the main job', async () => {
  // A repository of the files as they are now, so that uncommitted work is tested too.
  using repository = scratchFolder();
  const listed = await shell('git ls-files -z --cached --others --exclude-standard', root);
  for (const file of listed.split('\0').filter((file) => file && existsSync(file))) {
    cpSync(file, path.join(repository.path, file));
  }
  const commit = 'git -c user.name=Test -c user.email=test@example.com commit -qm Snapshot';
  await shell(`git init -q && git add -A && ${commit}`, repository.path, process.env);
  await doTheMainJob(`git+${pathToFileURL(repository.path).href}`);
}, 900_000);
