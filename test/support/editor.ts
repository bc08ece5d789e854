import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { startCodeServer } from '../../scripts/editors/code-server';
import { quietSettings } from '../../scripts/editors/profile';

/** Nothing blinks, slides or paints on a GPU, since a test's browser draws in software. */
export const testSettings = {
  ...quietSettings,
  'workbench.reduceMotion': 'on',
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'terminal.integrated.gpuAcceleration': 'off',
  'security.workspace.trust.startupPrompt': 'never',
  'files.autoSave': 'off',
};

/** The built-in extensions that a user of Desks meets. The rest only slow the start. */
const builtIns =
  /^(theme-(defaults|seti)|markdown-(basics|language.*)|media-preview|json.*|yaml|node_modules)$/;

export function startTestServer(
  prefix: string,
  profile: string,
  env: NodeJS.ProcessEnv,
  { restricted = false } = {},
) {
  const all = path.join(prefix, 'share/code-server/lib/vscode/extensions');
  const few = path.join(profile, 'built-in');
  rmSync(few, { recursive: true, force: true });
  mkdirSync(few, { recursive: true });
  for (const name of readdirSync(all).filter((name) => builtIns.test(name))) {
    symlinkSync(path.join(all, name), path.join(few, name));
  }
  const trust = restricted ? [] : ['--disable-workspace-trust'];
  const flags = [`--builtin-extensions-dir=${few}`, ...trust];
  return startCodeServer({ prefix, profile, env, flags });
}

export async function launchBrowser(executablePath: string, locale = 'en') {
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic'],
  });
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    locale,
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    // Compressing the workbench's 16 MB costs more than sending it over loopback.
    extraHTTPHeaders: { 'Accept-Encoding': 'identity' },
  });
  return { browser, context };
}
