import { execFile } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { t } from '@vscode/l10n';
import which from 'which';
import * as z from 'zod';
import { InputError, messageOf } from '../../base/errors';
import { namesIn } from '../../base/folders';
import { desksHome } from '../../base/state';
import { Store } from '../../base/store';
import { isOlder } from '../../base/versions';
import { AgentUnavailable } from '../../core/agent/agent';
import { preferences } from '../../core/preferences';

interface Candidate {
  source: 'setting' | 'extension' | 'path';
  path: string;
}

export interface Install extends Candidate {
  version: string;
}

export interface BrokenInstall extends Candidate {
  version: null;
  problem: string;
}

const binaryName = process.platform === 'win32' ? 'claude.exe' : 'claude';
const editorFolders = [
  '.vscode',
  '.vscode-insiders',
  '.vscode-server',
  '.cursor',
  '.cursor-server',
];

/** Every Claude Code found, the preferred first: the setting, the official extension, PATH. */
export function findInstalls(): Promise<(Install | BrokenInstall)[]> {
  return Promise.all([...candidates()].map(probe));
}

/** The binary that desks use. One that the user named is never passed over for another. */
export async function selectInstall(): Promise<Install> {
  for (const candidate of candidates()) {
    const install = await probe(candidate);
    if (install.version !== null) return install;
    if (install.source === 'setting') throw missing(install.problem);
  }
  throw missing(
    t(
      'Claude Code was not found. Install the "Claude Code" extension, or follow https://code.claude.com/docs/en/setup, and sign in once.',
    ),
  );
}

/** One that has run here before is probably being updated. */
function missing(problem: string): InputError {
  const hasRun = Object.keys(knownVersions().read().binaries).length > 0;
  return hasRun ? new AgentUnavailable(problem) : new InputError(problem);
}

function* candidates(): Generator<Candidate> {
  const { claudePath, officialExtension } = preferences().read();
  const named = process.env.DESKS_CLAUDE || claudePath;
  if (named) yield { source: 'setting', path: expand(named) };

  const official =
    binaryIn(officialExtension) ?? binaryIn(newestOfficialExtension(officialExtension));
  if (official) yield { source: 'extension', path: official };

  // A relative entry on PATH would let a repository choose the binary.
  const onPath = which.sync('claude', { all: true, nothrow: true }) ?? [];
  const real = new Set(onPath.filter(isInFolderOnPath).map(behindNpmShim));
  for (const file of real) yield { source: 'path', path: file };
}

function expand(named: string): string {
  if (/^~[/\\]/.test(named)) return path.join(homedir(), named.slice(2));
  const isBareName = path.basename(named) === named;
  return path.resolve((isBareName && which.sync(named, { nothrow: true })) || named);
}

function isInFolderOnPath(file: string): boolean {
  const folders = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((at) => path.isAbsolute(at));
  return folders.some((folder) => path.relative(folder, path.dirname(file)) === '');
}

/** On Windows npm installs a `.cmd` shim, which cannot be started without a shell. */
function behindNpmShim(file: string): string {
  if (!/\.cmd$/i.test(file)) return file;
  return path.join(path.dirname(file), 'node_modules/@anthropic-ai/claude-code/bin/claude.exe');
}

function binaryIn(extension: string | undefined): string | undefined {
  if (!extension) return undefined;
  return ['native-binary', `native-binaries/${process.platform}-${process.arch}`]
    .map((folder) => path.join(extension, 'resources', folder, binaryName))
    .find((file) => existsSync(file));
}

/** The extension's folder changes with each update, so the one last seen may be gone. */
function newestOfficialExtension(lastSeen: string): string | undefined {
  const roots = lastSeen
    ? [path.dirname(lastSeen)]
    : editorFolders.map((editor) => path.join(homedir(), editor, 'extensions'));
  return roots
    .flatMap((root) =>
      namesIn(root)
        .filter((name) => /^anthropic\.claude-code-\d/i.test(name))
        .map((name) => path.join(root, name)),
    )
    .sort((a, b) => (isOlder(path.basename(a), path.basename(b)) ? 1 : -1))[0];
}

const knownSchema = z.object({
  binaries: z.record(z.string(), z.object({ stamp: z.string(), version: z.string() })).default({}),
});

function knownVersions(): Store<typeof knownSchema> {
  return new Store(path.join(desksHome(), 'versions.json'), knownSchema);
}

/** Asks a binary for its version once per build of it, so that waking a desk need not. */
async function probe(candidate: Candidate): Promise<Install | BrokenInstall> {
  const known = knownVersions();
  let found: { stamp: string; version: string };
  try {
    const { size, ctimeMs, ino } = statSync(candidate.path);
    // A small file is a launcher, and what it launches can change while it does not.
    const stamp = size > 1_000_000 ? `${ino}:${size}:${ctimeMs}` : '';
    const remembered = known.read().binaries[candidate.path];
    if (stamp && remembered?.stamp === stamp) return { ...candidate, version: remembered.version };
    found = { stamp, version: await askVersion(candidate.path) };
  } catch (error) {
    const problem = t('Claude Code at {0} cannot be run: {1}', candidate.path, messageOf(error));
    return { ...candidate, version: null, problem };
  }
  await known.update(({ binaries }) => ({ binaries: { ...binaries, [candidate.path]: found } }));
  return { ...candidate, version: found.version };
}

async function askVersion(binary: string): Promise<string> {
  const options = { timeout: 30_000, windowsHide: true, env: inheritedEnvironment() };
  const { stdout } = await promisify(execFile)(binary, ['--version'], options);
  const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (!version) throw new Error(t('It does not print a version.'));
  return version;
}

/**
 * What marks this process as part of an editor, a desk or a Claude Code session. The variables with
 * which VS Code's `GIT_ASKPASS` signs in are kept.
 */
const ownContext =
  /^(ELECTRON_RUN_AS_NODE|VSCODE_(?!GIT_(?:ASKPASS_|IPC_HANDLE)).*|DESKS_DESK|NoDefaultCurrentDirectoryInExePath|CLAUDECODE|CLAUDE_PROJECT_DIR|CLAUDE_AUTO_BACKGROUND_TASKS|CLAUDE_CODE_(ENTRYPOINT|SESSION_ID|SSE_PORT|CHILD_SESSION|MESSAGING_.*))$/;

/** This process's environment, as a process that it starts should have it. */
export function inheritedEnvironment(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      value === undefined || ownContext.test(name) ? [] : [[name, value]],
    ),
  );
}
