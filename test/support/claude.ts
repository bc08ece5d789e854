import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

export const claudeName = process.platform === 'win32' ? 'claude.exe' : 'claude';

/** The real Claude Code binary from npm: the newest, or the oldest that Desks supports. */
export function claudeBinary(which = process.env.DESKS_TEST_CLAUDE ?? 'newest') {
  const wrapper = which === 'oldest' ? 'claude-code-oldest' : '@anthropic-ai/claude-code';
  const fromWrapper = createRequire(
    createRequire(import.meta.url).resolve(`${wrapper}/package.json`),
  );
  const native = `@anthropic-ai/claude-code-${process.platform}-${process.arch}/package.json`;
  return path.join(path.dirname(fromWrapper.resolve(native)), claudeName);
}

/**
 * An environment built from scratch around a throwaway home. Its key is made up, and its model
 * address is on loopback, so no test can reach a real model or the developer's own Claude Code.
 */
export function sealedEnvironment(home: string, modelUrl = 'http://127.0.0.1:9') {
  mkdirSync(path.join(home, 'tmp'), { recursive: true });
  shareCompiledCode(home);
  return {
    HOME: home,
    USERPROFILE: home,
    TMPDIR: path.join(home, 'tmp'),
    LANG: 'C.UTF-8',
    PATH: pathWithoutClaude(home),
    ...(process.platform === 'win32' && windowsVariables(home)),
    DESKS_HOME: path.join(home, 'state'),
    DESKS_STAND_INS_ONLY: '1',
    DESKS_CLAUDE: claudeBinary(),
    CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: 'sk-ant-made-up',
  };
}

/** Otherwise each test would compile every command anew, as only a user's first run does. */
function shareCompiledCode(home: string) {
  const shared = path.resolve(import.meta.dirname, '../../node_modules/.cache/compiled');
  const link = path.join(home, '.cache/desks/compiled');
  if (process.platform !== 'linux' || existsSync(link)) return;
  for (const folder of [shared, path.dirname(link)]) mkdirSync(folder, { recursive: true });
  symlinkSync(shared, link);
}

/** Node would fill in the developer's own TEMP, and an editor does not start without AppData. */
function windowsVariables(home: string) {
  const own = {
    TEMP: path.join(home, 'tmp'),
    APPDATA: path.join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: path.join(home, 'AppData', 'Local'),
  };
  for (const folder of Object.values(own)) mkdirSync(folder, { recursive: true });
  const { SystemRoot, ProgramFiles, ComSpec, PATHEXT } = process.env;
  return { ...own, SystemRoot, ProgramFiles, ComSpec, PATHEXT };
}

/** Node and the system's tools. A folder that also holds `claude` is mirrored without it. */
function pathWithoutClaude(home: string) {
  const nodeFolder = path.dirname(process.execPath);
  if (process.platform === 'win32') {
    const git = path.join(process.env.ProgramFiles ?? '', 'Git', 'cmd');
    return [nodeFolder, git, path.join(process.env.SystemRoot ?? '', 'System32')].join(';');
  }
  return [...new Set([nodeFolder, '/usr/bin', '/bin'])]
    .map((folder, index) => {
      if (!existsSync(path.join(folder, 'claude'))) return folder;
      const mirror = path.join(home, `bin${index}`);
      if (mkdirSync(mirror, { recursive: true })) {
        for (const name of readdirSync(folder).filter((name) => name !== 'claude')) {
          symlinkSync(path.join(folder, name), path.join(mirror, name));
        }
      }
      return mirror;
    })
    .join(':');
}
