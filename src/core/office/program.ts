import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { desksHome, makePrivateFolder } from '../../base/state';
import { readText, writeText } from '../../base/text';

const starter = 'cli.js';

/**
 * Copies the CLI and the office from `dist` to a place that outlasts an update of the extension,
 * and gives the CLI's path there.
 */
export function keepProgram(dist: string, within = desksHome()): string {
  const copy = makePrivateFolder(path.join(within, 'program'));
  const cli = path.join(copy, starter);
  // The starter names the CLI's bundle, which is named for its content.
  const isCurrent = (name: string): boolean =>
    readText(path.join(copy, name)) === readText(path.join(dist, name));
  if (isCurrent(starter) && isCurrent('office.js')) return cli;

  const bundles = readdirSync(dist).filter((name) => /^(office\.js|programs-.*\.cjs)$/.test(name));
  const translations = readdirSync(path.join(dist, 'l10n')).map((name) => path.join('l10n', name));
  writeText(path.join(copy, 'package.json'), '{ "type": "commonjs" }\n');
  for (const name of [...translations, ...bundles, starter]) {
    writeText(path.join(copy, name), readText(path.join(dist, name)) ?? '');
  }
  const outdated = readdirSync(copy).filter(
    (name) => name.startsWith('programs-') && !bundles.some((bundle) => name.startsWith(bundle)),
  );
  for (const name of outdated) rmSync(path.join(copy, name), { force: true });
  return cli;
}

/** Brings the copy up to date, if there is one. A service would otherwise run an old Desks for good. */
export function updateProgram(dist: string, within = desksHome()): void {
  if (existsSync(path.join(within, 'program'))) keepProgram(dist, within);
}
