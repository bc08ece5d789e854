import { chmodSync, existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import {
  installPlugin,
  localSettingsFiles,
  removePlugin,
  type LocalPlugin,
} from '../../agents/claude/plugin';
import { Refusal } from '../../base/errors';
import { pathHash } from '../../base/paths';
import { desksHome, isRehearsal, makePrivateFolder, stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { readText, withoutBom, writeText } from '../../base/text';
import { parseJson } from '../../base/validate';
import { keepProgram } from '../../core/office/program';
import { pluginFiles } from './plugin-files';
import { restoreSettings } from './settings-backup';

const backupSchema = z.object({
  settings: z.array(z.object({ file: z.string(), text: z.string().optional() })).default([]),
});

/** Each folder has a marketplace of its own, so that disconnecting one leaves the others alone. */
export function pluginOf(folder: string): LocalPlugin {
  const marketplace = `desks-${pathHash(folder)}`;
  return { name: 'desks', marketplace, location: path.join(stateFolder(folder), 'plugin') };
}

export function isConnected(folder: string): boolean {
  return existsSync(backupOf(folder).file);
}

/** What Connect changes, for the user to read first. */
export function describeConnection(folder: string): string {
  const changes = [
    t(
      'Your Claude Code sessions in this folder get tools to ask desks, use the queue and decisions, delegate and search. They cannot approve anything.',
    ),
    t('They get the /delegate skill, and a desk that they use as a subagent gets its handoff.'),
    t(
      '"claude plugin" adds two entries to .claude/settings.local.json, has Git ignore that file, and lists the plugin in its own folder.',
    ),
    t('The plugin is kept in {0}. Disconnect removes it.', pluginOf(folder).location),
  ];
  return changes.join('\n\n');
}

/** Installs the plugin for this folder. `dist` holds the running Desks. */
export async function connect(folder: string, binary: string, dist: string): Promise<void> {
  if (isRehearsal()) throw new Refusal(t('A rehearsal leaves your own Claude Code alone.'));
  const wasConnected = isConnected(folder);
  const settings = localSettingsFiles(folder).map((file) => ({ file, text: readText(file) }));
  for (const { file, text } of settings) if (text?.trim()) parseJson(withoutBom(text), file);
  if (!wasConnected) backupOf(folder).write({ settings });
  try {
    writePlugin(folder, dist);
    await installPlugin(binary, folder, pluginOf(folder));
  } catch (error) {
    if (!wasConnected) {
      await removePlugin(binary, folder, pluginOf(folder)).catch(() => undefined);
      forget(folder);
    }
    throw error;
  }
}

export async function disconnect(folder: string, binary: string): Promise<void> {
  if (!isConnected(folder)) return;
  await removePlugin(binary, folder, pluginOf(folder));
  forget(folder);
}

/** Writes the plugin, or brings it up to date with the Desks in `dist`. */
export function writePlugin(folder: string, dist: string): void {
  const plugin = pluginOf(folder);
  const { execPath: runtime, platform } = process;
  const launch = { folder, runtime, platform, cli: keepProgram(dist), desksHome: desksHome() };
  makePrivateFolder(plugin.location);
  for (const [name, text] of Object.entries(pluginFiles(plugin, launch))) {
    const file = path.join(plugin.location, name);
    if (readText(file) === text) continue;
    writeText(file, text);
    if (text.startsWith('#!')) chmodSync(file, 0o700);
  }
}

function forget(folder: string): void {
  const backup = backupOf(folder);
  for (const { file, text } of backup.read().settings) restoreSettings(file, text);
  rmSync(pluginOf(folder).location, { recursive: true, force: true });
  rmSync(backup.file);
}

function backupOf(folder: string): Store<typeof backupSchema> {
  return new Store(path.join(stateFolder(folder), 'connection.json'), backupSchema);
}
