import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export type Settings = Record<string, unknown>;

/** Keeps the editor's own welcome and chat out of the way. */
export const quietSettings: Settings = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.ignoreRecommendations': true,
  'remote.autoForwardPorts': false,
};

/** code-server reads `User` once, but follows changes to `Machine`. */
export function writeSettings(
  profile: string,
  settings: Settings,
  scope: 'User' | 'Machine' = 'User',
): void {
  const folder = path.join(profile, 'data', scope);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'settings.json'), JSON.stringify(settings, null, 2));
}

/**
 * Lets `--locale=LANGUAGE` take effect, which VS Code allows only with a language pack. This one is
 * empty: Desks speaks the language, and VS Code's own menus stay English.
 */
export function writeLanguagePack(profile: string, language: string): void {
  const messages = path.join(profile, 'no-messages.json');
  const extensions = [{ extensionIdentifier: { id: 'desks.desks' }, version: '0' }];
  const packs = {
    [language]: { hash: 'empty', extensions, translations: { vscode: messages } },
  };
  writeFileSync(messages, JSON.stringify({ contents: {} }));
  writeFileSync(path.join(profile, 'data', 'languagepacks.json'), JSON.stringify(packs));
}
