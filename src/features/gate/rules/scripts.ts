import * as z from 'zod';
import { readArguments, wordSet } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';
import { pathFrom, quoted } from '../../../base/shell/words';
import { jsonIn } from '../../../base/validate';
import { smallText } from './files';

const packageManagers = wordSet('npm pnpm yarn bun');
const packageSchema = z.object({ scripts: z.record(z.string(), z.string()) });

/** Shell commands that an invocation stands for, which the parser can read like any others. */
export interface Script {
  source: string;
  cwd: string;
}

/** The shell script or the script in `package.json` that an invocation runs. */
export function scriptOf(invocation: Invocation): Script | undefined {
  const { program, file, cwd, script } = invocation;
  if (script || /[\\/]|\.sh$/.test(file)) {
    const source = smallText(pathFrom(cwd, file)) ?? '';
    const isShell =
      script === 'shell' || program.endsWith('.sh') || /^#!.*\b(ba|z)?sh\b/.test(source);
    if (isShell) return { source, cwd };
  }
  return packageManagers.has(program) ? packageScript(invocation) : undefined;
}

function packageScript({ program, args, cwd: start }: Invocation): Script | undefined {
  const folderOptions = '--prefix -C --cwd --dir';
  const given = readArguments(
    args,
    `${folderOptions} --workspace -F --filter --loglevel --registry ${program === 'npm' ? '-w' : ''}`,
  );
  const [verb, afterVerb] = given.operands;
  const name = verb === 'run' || verb === 'run-script' ? afterVerb : verb;
  if (name === undefined || args.includes('--dry-run')) return undefined;

  const cwd = given.values(folderOptions).reduce(pathFrom, start);
  const manifest = jsonIn(smallText(pathFrom(cwd, 'package.json')) ?? '');
  const scripts = new Map(Object.entries(packageSchema.safeParse(manifest).data?.scripts ?? {}));
  // What follows the name is added to the script: `npm run db -- reset`.
  const added = args.slice(args.indexOf(name) + 1).filter((arg) => arg !== '--');
  const main = scripts.has(name) ? [scripts.get(name), ...added.map(quoted)].join(' ') : '';
  return {
    cwd,
    source: [scripts.get(`pre${name}`), main, scripts.get(`post${name}`)].join('\n').trim(),
  };
}
