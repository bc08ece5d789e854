// `npm start` opens a copy of the sample team in rehearsal. `npm start -- DIR` opens DIR for real.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { type Language, languageOf } from '../src/features/org/templates/wording';
import { claudeBinary } from '../test/support/claude';
import { findCodeServer, installInCodeServer, startCodeServer } from './editors/code-server';
import { desktopArguments, findDesktop, installInDesktop } from './editors/desktop';
import { quietSettings, writeLanguagePack, writeSettings } from './editors/profile';
import { endOffices } from './offices';
import { build, cache, vsixFile } from './project';
import { layOutSample } from './sample';
import { packVsix } from './vsix';

interface Opening {
  folder: string;
  profile: string;
  env: NodeJS.ProcessEnv;
  language?: Language;
}

/** The user's environment without what npm added: its PATH has the project's own `claude` first. */
function userEnvironment(alsoWithout?: RegExp): NodeJS.ProcessEnv {
  const withoutNpm = (list: string): string =>
    list
      .split(path.delimiter)
      .filter((folder) => !folder.endsWith(path.join('node_modules', '.bin')))
      .join(path.delimiter);
  return Object.fromEntries(
    Object.entries(process.env)
      .filter(([name]) => !/^(npm_|ELECTRON_RUN_AS_NODE$)/.test(name) && !alsoWithout?.test(name))
      .map(([name, value = '']) => [name, /^path$/i.test(name) ? withoutNpm(value) : value]),
  );
}

/** Returns once the user has closed the editor or pressed Ctrl+C. */
async function openEditor({ folder, profile, env, language = 'en' }: Opening): Promise<void> {
  console.log('Building Desks…');
  build();
  packVsix();
  const desktop = await findDesktop();
  const interrupted = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  // Only after an install, which writes the list of language packs anew.
  const languageFlags = (): string[] => {
    if (language === 'en') return [];
    writeLanguagePack(profile, language);
    return [`--locale=${language}`];
  };
  if (desktop) {
    installInDesktop(desktop, profile, vsixFile);
    const words = [...desktopArguments(profile), ...languageFlags(), folder];
    const window = spawn(desktop, words, { env, stdio: 'ignore' });
    const closed = once(window, 'exit');
    console.log(`\nVS Code is opening ${folder}.`);
    await Promise.race([closed, interrupted]);
    window.kill();
    await closed;
    return;
  }
  const password = randomBytes(12).toString('hex');
  const options = { prefix: await findCodeServer(), profile, env, password };
  installInCodeServer(options, vsixFile);
  const server = await startCodeServer({ ...options, flags: languageFlags() });
  const query = new URLSearchParams({ folder }).toString();
  console.log(`\nOpen      ${server.url}?${query}\nPassword  ${password}\n\nCtrl+C stops it.`);
  await Promise.race([server.ended, interrupted]);
  await server.stop();
}

async function rehearse(): Promise<void> {
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'desks-')));
  const folder = path.join(scratch, 'sample');
  const profile = path.join(scratch, 'editor');
  const language = languageOf(
    process.env.DESKS_LANGUAGE || Intl.DateTimeFormat().resolvedOptions().locale,
  );
  const env = {
    ...userEnvironment(/^(ANTHROPIC_|CLAUDE|DESKS_)/),
    DESKS_REHEARSAL: '1',
    DESKS_HOME: path.join(scratch, 'state'),
    DESKS_CLAUDE: claudeBinary('newest'),
    CLAUDE_CONFIG_DIR: path.join(scratch, 'claude'),
  };
  try {
    await layOutSample(folder, language);
    writeSettings(profile, { ...quietSettings, 'security.workspace.trust.enabled': false });
    console.log('This is a rehearsal on a copy of the sample team: no account, no cost, not kept.');
    await openEditor({ folder, profile, env, language });
  } finally {
    await endOffices(env.DESKS_HOME);
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function work(given: string): Promise<void> {
  // npm runs a script in the project's root, wherever the user stands.
  const folder = path.resolve(process.env.INIT_CWD ?? '.', given);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    console.error(`${folder} is not a folder.`);
    process.exit(2);
  }
  const profile = path.join(cache, 'profile');
  if (!statSync(profile, { throwIfNoEntry: false })) writeSettings(profile, quietSettings);
  await openEditor({ folder, profile, env: userEnvironment() });
}

const [given] = process.argv.slice(2);
await (given === undefined ? rehearse() : work(given));
