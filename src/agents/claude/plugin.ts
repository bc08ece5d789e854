import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { t } from '@vscode/l10n';
import { messageOf, Refusal } from '../../base/errors';
import { isRecord } from '../../base/validate';
import { foldersUpFrom } from '../../core/team/discovery';

/** A plugin that is offered by a marketplace in a local folder. */
export interface LocalPlugin {
  name: string;
  marketplace: string;
  location: string;
}

/** The keys of the local settings that installing fills, and removing leaves behind empty. */
export const pluginSettingKeys = ['enabledPlugins', 'extraKnownMarketplaces'];

export function pluginId({ name, marketplace }: LocalPlugin): string {
  return `${name}@${marketplace}`;
}

/** Where Claude Code may keep a folder's local settings: in it, or at the root of its repository. */
export function localSettingsFiles(folder: string): string[] {
  const top = foldersUpFrom(folder).inherited.at(-1) ?? folder;
  return [...new Set([folder, top])].map((at) => path.join(at, '.claude', 'settings.local.json'));
}

export async function installPlugin(
  binary: string,
  folder: string,
  plugin: LocalPlugin,
): Promise<void> {
  await runPluginCommand(binary, folder, ['marketplace', 'add', plugin.location]);
  await runPluginCommand(binary, folder, ['install', pluginId(plugin)]);
}

/** Removes whatever part of it is there. */
export async function removePlugin(
  binary: string,
  folder: string,
  plugin: LocalPlugin,
): Promise<void> {
  for (const words of [
    ['uninstall', pluginId(plugin)],
    ['marketplace', 'remove', plugin.marketplace],
  ]) {
    await runPluginCommand(binary, folder, words).catch((error: unknown) => {
      if (!/not (?:found|installed|declared)/.test(messageOf(error))) throw error;
    });
  }
}

async function runPluginCommand(binary: string, folder: string, words: string[]): Promise<void> {
  const args = ['plugin', ...words, '--scope', 'local'];
  try {
    await promisify(execFile)(binary, args, { cwd: folder, timeout: 60_000, windowsHide: true });
  } catch (error) {
    const said = isRecord(error) && typeof error.stderr === 'string' ? error.stderr.trim() : '';
    throw new Refusal(t('"claude {0}" failed: {1}', args.join(' '), said || messageOf(error)));
  }
}
