import path from 'node:path';
import * as z from 'zod';
import { jsonIn } from '../../../base/validate';
import type { Action } from '../action';
import { argumentsOf } from '../../../base/shell/manuals';
import { readArguments, wordSet } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';
import { isKnown, pathFrom } from '../../../base/shell/words';
import { smallText } from './files';
import { isTrial, kindByName, subcommandOf } from './names';
import { recipientsIn } from './recipients';
import { outwardInCode } from './unread';

const packageManagers = wordSet('npm pnpm yarn bun');
const taskRunners = wordSet('make just task rake mise invoke');
const doIt = /^--(send|upload|publish|deploy)$/;
const packageSchema = z.object({ scripts: z.record(z.string(), z.string()) });

/** A script or task of the user's own that an invocation runs. */
export interface Script {
  /** What its name, or else its code, says that it does. */
  actions: Action[];
  /** Its text, where that is Bash. */
  source?: string;
  cwd: string;
}

export function scriptOf(invocation: Invocation): Script | undefined {
  const { program, file, args, cwd, script } = invocation;
  if (script || /[\\/]|\.(sh|py|ps1|bat)$/.test(file)) {
    const whole = pathFrom(cwd, file);
    const text = smallText(whole) ?? '';
    const isShell =
      script === 'shell' || program.endsWith('.sh') || /^#!.*\b(ba|z)?sh\b/.test(text);
    const name = path.basename(file);
    const names = [name, subcommandOf(invocation), ...args.filter((arg) => doIt.test(arg))];
    const byName = names.flatMap((one) => signOf(one, program));
    const isCode = !isShell && (script === 'other' || text.startsWith('#!'));
    const code = isCode && byName.length === 0 && !isTrial(name) ? text : '';
    const byCode = outwardInCode(code).map(({ kind, rule }) => ({
      kind,
      rule: `${name}: ${rule}`,
    }));
    const actions = placed([...byName, ...byCode], path.normalize(whole), args);
    if (actions.length > 0 || isShell) return { actions, cwd, ...(isShell && { source: text }) };
  }
  if (taskRunners.has(program)) {
    const given = argumentsOf(program, args);
    const targets = given.operands.filter((operand) => !operand.includes('='));
    return { actions: given.has('-n') ? [] : named(targets, program, cwd, args), cwd };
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
  return placed(
    names.flatMap((name) => signOf(name, runner)),
    place,
    args,
  );
}

function signOf(name: string, runner: string): Action[] {
  const kind = kindByName(name);
  return kind ? [{ kind, rule: name.toLowerCase() === runner ? name : `${runner} ${name}` }] : [];
}

function placed(actions: Action[], place: string, args: string[]): Action[] {
  if (args.includes('--dry-run') || args.includes('--help')) return [];
  return actions.map((action) => {
    const to = action.kind === 'send' ? recipientsIn(args) : [];
    const destination = `${[action.rule, ...to].join(' ')} (${place})`;
    return { ...action, ...(isKnown(destination) && { destination }) };
  });
}
