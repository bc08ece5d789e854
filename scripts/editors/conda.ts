import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { unlessMissing } from '../../src/base/errors';
import { cache } from '../project';

const micromambaVersion = '2.3.3-0';
const releases = 'https://github.com/mamba-org/micromamba-releases/releases/download';
const subdirs: Record<string, string> = {
  'linux-x64': 'linux-64',
  'linux-arm64': 'linux-aarch64',
  'darwin-x64': 'osx-64',
  'darwin-arm64': 'osx-arm64',
};

/** The folder of a conda-forge package, which is installed on first use. */
export async function condaPackage(name: string, version: string): Promise<string> {
  const prefix = path.join(cache, `${name}-${version}`);
  if (isInstalled(prefix, `${name}-${version}-`)) return prefix;
  console.log(`Installing ${name} ${version} from conda-forge into ${prefix}…`);
  const program = await micromamba();
  const source = ['--override-channels', '--channel', 'conda-forge'];
  rmSync(prefix, { recursive: true, force: true });
  execFileSync(
    program,
    ['create', '--yes', '--quiet', '--prefix', prefix, ...source, `${name}=${version}`],
    { stdio: 'inherit', env: { MAMBA_ROOT_PREFIX: path.join(cache, 'mamba'), ...process.env } },
  );
  return prefix;
}

/** A package's record is written after its files, so an install that was cut short has none. */
function isInstalled(prefix: string, record: string): boolean {
  const records = unlessMissing(() => readdirSync(path.join(prefix, 'conda-meta'))) ?? [];
  return records.some((name) => name.startsWith(record));
}

/** The one on PATH, or else its makers' own build. */
async function micromamba(): Promise<string> {
  const folder = path.join(cache, `micromamba-${micromambaVersion}`);
  const program = which.sync('micromamba', { nothrow: true }) ?? path.join(folder, 'micromamba');
  if (existsSync(program)) return program;
  const subdir = subdirs[`${process.platform}-${process.arch}`];
  if (!subdir) throw new Error('conda-forge has no editor for this system. Install VS Code.');
  const url = `${releases}/${micromambaVersion}/micromamba-${subdir}`;
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not download ${url}: HTTP ${response.status}.`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(program, Buffer.from(await response.arrayBuffer()), { mode: 0o755 });
  return program;
}
