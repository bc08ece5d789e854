import path from 'node:path';
import * as z from 'zod';
import { jsonIn } from '../../files/validate';
import { readBytes, withoutBom } from '../../files/text';
import type { Action } from '../action';
import { readArguments, wordSet } from '../shell/options';
import type { Invocation } from '../shell/read';
import { isKnown, pathFrom } from '../shell/words';
import { kindByName } from './names';

const maxScriptBytes = 64 * 1024;
const packageManagers = wordSet('npm pnpm yarn bun');
const taskRunners = wordSet('make just task rake mise invoke');
const doIt = /^--(send|upload|publish|deploy)$/;
const packageSchema = z.object({ scripts: z.record(z.string(), z.string()) });

/** A script or task of the user's own that an invocation runs. */
export interface Script {
  /** What its name says that it does. */
  actions: Action[];
  /** Its text, where that is Bash. */
  source?: string;
  cwd: string;
}

export function scriptOf(invocation: Invocation): Script | undefined {
  const { program, file, args, cwd, script } = invocation;
  if (script || /[\\/]|\.(sh|py|ps1|bat)$/.test(file)) {
    const whole = pathFrom(cwd, file);
    const text = script === 'other' ? undefined : smallText(whole);
    const isShell =
      script === 'shell' || program.endsWith('.sh') || /^#!.*\b(ba|z)?sh\b/.test(text ?? '');
    // Only the first word of a script's arguments is likely to be its command.
    const command = args.slice(0, 1).filter((arg) => /^[\w:]+$/.test(arg));
    const names = [path.basename(file), ...command, ...args.filter((arg) => doIt.test(arg))];
    const actions = named(names, program, path.normalize(whole), args);
    if (actions.length > 0 || isShell) return { actions, cwd, ...(isShell && { source: text }) };
  }
  if (taskRunners.has(program)) {
    const given = readArguments(args, '-C -f -j');
    const targets = given.operands.filter((operand) => !operand.includes('='));
    return { actions: given.has('-n') ? [] : named(targets, program, cwd, args), cwd };
  }
  return packageManagers.has(program) ? packageScript(invocation) : undefined;
}

function packageScript({ program, args, cwd: start }: Invocation): Script | undefined {
  const folderOptions = '--prefix -C --cwd --dir';
  const given = readArguments(args, `${folderOptions} -w --workspace -F --filter`);
  const [verb, afterVerb] = given.operands;
  const isRun = verb === 'run' || verb === 'run-script';
  const name = isRun ? afterVerb : verb;
  if (name === undefined || (!isRun && name === 'publish')) return undefined;

  const cwd = given.values(folderOptions).reduce(pathFrom, start);
  const manifest = jsonIn(smallText(pathFrom(cwd, 'package.json')) ?? '');
  const scripts = new Map(Object.entries(packageSchema.safeParse(manifest).data?.scripts ?? {}));
  const source = [`pre${name}`, name, `post${name}`].flatMap((key) => scripts.get(key) ?? []);
  const actions = named([name], `${program} run`, cwd, args);
  return { actions, cwd, ...(!args.includes('--dry-run') && { source: source.join('\n') }) };
}

function named(names: string[], runner: string, place: string, args: string[]): Action[] {
  if (args.includes('--dry-run') || args.includes('--help')) return [];
  return names.flatMap((name) => {
    const kind = kindByName(name);
    const rule = name.toLowerCase() === runner ? name : `${runner} ${name}`;
    const destination = `${rule} (${place})`;
    return kind ? [{ kind, rule, ...(isKnown(destination) && { destination }) }] : [];
  });
}

/** What cannot be opened here is judged by its name alone. */
function smallText(file: string): string | undefined {
  try {
    const bytes = readBytes(file, maxScriptBytes);
    return bytes && withoutBom(bytes.toString()).replaceAll('\r\n', '\n');
  } catch {
    return undefined;
  }
}
