import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { shortHash } from '../files/paths';
import { desksHome, makePrivateFolder } from '../files/state';
import { readText, writeText } from '../files/text';

const keptMs = 30 * 86_400_000;

/**
 * Copies the CLI and the office from `dist` to a place that outlasts an update of the extension,
 * and gives the CLI's path there.
 */
export function keepProgram(dist: string): string {
  const copy = makePrivateFolder(path.join(desksHome(), 'program'));
  const cli = path.join(copy, 'cli.js');
  const names = readdirSync(dist).filter((name) => name.endsWith('.js'));
  const parts = names.filter((name) => name.startsWith('part-'));
  const entries = names.filter((name) => !parts.includes(name));

  // Parts are named for their content, so the names and the entries tell whether anything changed.
  const build = shortHash(
    [...parts, ...entries.map((name) => readText(path.join(dist, name)))].join(),
  );
  const manifest = `${JSON.stringify({ type: 'module', version: DESKS_VERSION, build })}\n`;
  if (readText(path.join(copy, 'package.json')) === manifest && existsSync(cli)) return cli;

  const translations = readdirSync(path.join(dist, 'l10n')).map((name) => path.join('l10n', name));
  for (const name of [...parts, ...translations, ...entries]) {
    writeText(path.join(copy, name), readText(path.join(dist, name)) ?? '');
  }
  writeText(path.join(copy, 'package.json'), manifest);

  // A session that was started before the update may still load the older parts.
  for (const name of readdirSync(copy).filter((name) => name.startsWith('part-'))) {
    const file = path.join(copy, name);
    if (Date.now() - statSync(file).mtimeMs > keptMs) rmSync(file, { force: true });
  }
  return cli;
}
