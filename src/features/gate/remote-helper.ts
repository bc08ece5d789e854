import { createInterface } from 'node:readline';
import { Refusal } from '../../base/errors';
import { GitError, runGit } from '../../base/git';
import { pushLargeFiles } from './lfs';
import { isApprovedAlready, withoutPushBlock } from './push-variables';

/** A push as git is about to make it. */
export interface Push {
  url: string;
  /** `+COMMIT:refs/heads/main`, with the commit fixed so that what was approved is what goes. */
  refspecs: string[];
  isForced: boolean;
}

/** Gives `undefined` to let a push go, or the reason why not. */
export type PushDecider = (push: Push) => Promise<string | undefined>;

/**
 * Speaks git's remote helper protocol (gitremote-helpers) on standard input and output. The script
 * that pushes waits here, so an approved push goes on from where it stood and nothing runs twice.
 */
export async function serveGit(url: string, decide: PushDecider): Promise<void> {
  // A relay's pipe never ends by itself, and would keep this process alive.
  await converse(url, decide).finally(() => process.stdin.destroy());
}

async function converse(url: string, decide: PushDecider): Promise<void> {
  const answer = (...lines: string[]): void => void process.stdout.write(`${lines.join('\n')}\n`);
  const flags: string[] = [];
  let batch: string[][] = [];

  for await (const line of createInterface({ input: process.stdin })) {
    const [verb, ...words] = line.split(' ');
    if (verb === 'capabilities') answer('push', 'fetch', 'option', '');
    else if (verb === 'list') answer(...(await listRefs(url, words[0] === 'for-push')), '');
    else if (verb === 'option') answer(takeOption(words, flags) ? 'ok' : 'unsupported');
    else if (verb) batch.push([verb, ...words]);
    else if (batch.length === 0) return;
    else {
      const operands = batch.map(([, operand = '']) => operand);
      answer(
        ...(batch[0]?.[0] === 'push'
          ? await push(url, operands, flags, decide)
          : await fetch(url, operands)),
        '',
      );
      batch = [];
    }
  }
}

async function git(...args: string[]): Promise<{ isOk: boolean; lines: string[] }> {
  const linesOf = (output: string): string[] => output.split('\n').filter(Boolean);
  try {
    const options = { env: withoutPushBlock(process.env), isAttended: true };
    return { isOk: true, lines: linesOf(await runGit('.', args, options)) };
  } catch (error) {
    if (error instanceof GitError) return { isOk: false, lines: linesOf(error.stdout) };
    throw error;
  }
}

async function listRefs(url: string, isForPush: boolean): Promise<string[]> {
  const { isOk, lines } = await git('ls-remote', ...(isForPush ? ['--refs'] : []), '--', url);
  if (!isOk) throw new Refusal('The remote could not be read.');
  return lines.map((line) => line.replace('\t', ' '));
}

/** A fetch comes here only where a remote's `pushurl` is also its `url`. */
async function fetch(url: string, commits: string[]): Promise<string[]> {
  const { isOk } = await git(
    'fetch',
    '-q',
    '--no-tags',
    '--no-write-fetch-head',
    '--',
    url,
    ...commits,
  );
  if (!isOk) throw new Refusal('The fetch failed.');
  return [];
}

function takeOption([name, ...rest]: string[], flags: string[]): boolean {
  const value = unquoted(rest.join(' '));
  if (name === 'cas') flags.push(`--force-with-lease=${value}`);
  else if (name === 'push-option') flags.push(`--push-option=${value}`);
  else if (name !== 'dry-run' && name !== 'atomic') return name === 'force-if-includes';
  else if (value === 'true') flags.push(`--${name}`);
  return true;
}

/** Git quotes a value with unusual characters as C does, byte by byte. */
function unquoted(value: string): string {
  if (!value.startsWith('"')) return value;
  const bytes = Buffer.from(value.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : code,
    );
  return Buffer.from(bytes, 'latin1').toString();
}

async function push(
  url: string,
  asked: string[],
  flags: string[],
  decide: PushDecider,
): Promise<string[]> {
  const sources = asked.map((refspec) =>
    refspec.slice(0, refspec.lastIndexOf(':')).replace(/^\+/, ''),
  );
  const { lines: commits } = await git('rev-parse', ...sources.filter(Boolean));
  const refspecs = asked.map((refspec, at) => {
    const source = sources[at];
    return source ? refspec.replace(source, () => commits.shift() ?? source) : refspec;
  });
  const targets = asked.map((refspec) => refspec.slice(refspec.lastIndexOf(':') + 1));
  const isForced = [...refspecs, ...flags].some((word) => /^([+:]|--force)/.test(word));

  const isFree = flags.includes('--dry-run') || isApprovedAlready(process.env, isForced);
  const refusal = isFree ? undefined : await decide({ url, refspecs, isForced });
  if (refusal !== undefined) {
    process.stderr.write(`${refusal}\n`);
    return targets.map((target) => `error ${target} stopped at the Desks gate`);
  }
  const sent = refspecs.flatMap((refspec) => /^\+?([^+:]+):/.exec(refspec)?.[1] ?? []);
  if (!flags.includes('--dry-run') && !(await pushLargeFiles(url, sent))) {
    return targets.map((target) => `error ${target} Git LFS could not upload its files`);
  }
  // The git that called has run the hooks, and chosen the tags and submodules.
  const once = ['--porcelain', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];
  const { lines } = await git('push', ...once, ...flags, '--', url, ...refspecs);
  const results = lines.map((line) => line.split('\t'));
  return targets.map((target) => {
    const [flag = '!', , summary = 'failed'] =
      results.find(([, refs]) => refs?.endsWith(`:${target}`)) ?? [];
    return flag === '!' ? `error ${target} ${summary}` : `ok ${target}`;
  });
}
