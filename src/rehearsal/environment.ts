import path from 'node:path';
import { desksHome, makePrivateFolder } from '../files/state';

/** What a process needs to run at all. None of it names an account. */
const essentials = ['PATH', 'LANG', 'SystemRoot', 'ProgramFiles', 'TEMP', 'TMPDIR'];

/** An environment from scratch, in which Claude Code can reach only the scripted model. */
export function rehearsalEnvironment(home: string, modelUrl: string): Record<string, string> {
  return {
    ...Object.fromEntries(
      essentials.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
    ),
    HOME: makePrivateFolder(home),
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: 'sk-ant-rehearsal',
    DESKS_HOME: desksHome(),
    DESKS_REHEARSAL: '1',
  };
}
