import path from 'node:path';
import { desksHome, makePrivateFolder } from '../../base/state';
import { createText } from '../../base/text';

/** What a process needs to run at all. None of it names an account. */
const essentials = [
  'PATH',
  'LANG',
  'SystemRoot',
  'ProgramFiles',
  'PATHEXT',
  'TEMP',
  'TMPDIR',
  'CLAUDE_CODE_GIT_BASH_PATH',
];

/** Interactive Claude Code would otherwise begin with its onboarding, which ends it when offline. */
export function skipOnboarding(configFolder: string): void {
  createText(path.join(configFolder, '.claude.json'), '{"hasCompletedOnboarding": true}\n');
}

/** An environment from scratch, in which Claude Code can reach only the scripted model. */
export function rehearsalEnvironment(home: string, modelUrl: string): Record<string, string> {
  const configFolder = path.join(makePrivateFolder(home), '.claude');
  skipOnboarding(configFolder);
  return {
    ...Object.fromEntries(
      essentials.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
    ),
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: configFolder,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: 'sk-ant-rehearsal',
    DESKS_HOME: desksHome(),
    DESKS_REHEARSAL: '1',
  };
}
