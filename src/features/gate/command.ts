import { combined, effects, isPush, type Action, type Effects } from './action';
import { opensPushBlock } from './push-variables';
import { pushersAmong } from './pushers';
import { databaseEffects } from './rules/databases';
import { fileTouches } from './rules/file-commands';
import { gitEffects } from './rules/git';
import { networkActions } from './rules/network';
import { OwnRules } from './rules/own';
import { programActions } from './rules/programs';
import { scriptOf } from './rules/scripts';
import { touchesOfEach } from './rules/searches';
import { touch } from './rules/touch';
import { unreadEffects } from './rules/unread';
import { readArguments, wordSet } from '../../base/shell/options';
import { readShell, type Invocation, type Setting } from '../../base/shell/read';
import { isKnown, pathFrom, unknown } from '../../base/shell/words';

export interface Surroundings extends Pick<Setting, 'cwd' | 'env'> {
  rules: OwnRules;
}

interface Descent extends Surroundings {
  /** The scripts that were opened so far, so that each is read once. */
  opened: Set<string>;
  /** Whether to count what a script only might do. */
  isThorough: boolean;
}

const maxScripts = 20;
/** Programs that do nothing but print, or change the files that they name. */
const plainPrograms = wordSet('cd echo printf true mkdir touch tee rm mv');
const filters = wordSet('cat head tail');
const usersOwn = /^(trust|gate (approve|deny)|approvals (revoke|gatekeeper))\b/;

/** What a Bash command line would do. It runs nothing, and reads only the scripts that it names. */
export function commandEffects(command: string, surroundings: Surroundings): Effects {
  return sourceEffects(command, { ...surroundings, opened: new Set(), isThorough: false }, false);
}

/** Whether a command line, or a shell script that it runs from `cwd`, may push. */
export function commandPushes(command: string, cwd: string): boolean {
  return possibleActions(command, cwd, new OwnRules()).some(isPush);
}

/** The same for making a commit. */
export function commandCommits(command: string, cwd: string): boolean {
  const rules = new OwnRules([{ command: 'git commit', kind: 'custom' }]);
  return possibleActions(command, cwd, rules).some(({ kind }) => kind === 'custom');
}

function possibleActions(command: string, cwd: string, rules: OwnRules): Action[] {
  const env = { ...process.env, CLAUDE_PROJECT_DIR: cwd };
  const descent = { cwd, env, rules, opened: new Set<string>(), isThorough: true };
  return sourceEffects(command, descent, false).actions;
}

/** What a text that is not Bash shows. */
export function foreignEffects(source: string, isCode: boolean, around: Surroundings): Effects {
  const shown = unreadEffects(source, isCode, around.cwd);
  return { ...shown, actions: [...around.rules.forUnread(source), ...shown.actions] };
}

function sourceEffects(source: string, descent: Descent, onlyCertain: boolean): Effects {
  const { invocations, redirects, variables, unread } = readShell(source, {
    ...descent,
    onlyCertain,
  });
  const hasComputedVerb = invocations.some(
    ({ program, args }) => /^(git|npm|gh|docker)$/.test(program) && !isKnown(args[0] ?? ''),
  );
  if (hasComputedVerb) unread.push({ source, isCode: false });
  const liftsPushBlock = variables.find(opensPushBlock);

  const each = invocations.map((one) => ({ ...one, ...invocationEffects(one, descent) }));
  const texts = unread.map(({ source, isCode, at }) => ({
    at,
    ...foreignEffects(source, isCode, descent),
  }));
  const startsAction = (at: number): boolean =>
    invocations[at]?.isWrapper === true &&
    (Boolean(each[at + 1]?.actions.length) || startsAction(at + 1));

  return combined([
    ...each.map((one, at) => ({ ...one, isPlain: one.isPlain || startsAction(at) })),
    ...texts,
    effects({
      actions: liftsPushBlock
        ? [{ kind: 'team', rule: liftsPushBlock.replace('*', 'env -i') }]
        : [],
      touches: redirects.flatMap(({ path, writes }) =>
        writes ? touch('', path, 'write', '>') : [],
      ),
      pushers: pushersAmong([...each, ...texts]),
      mentions: redirects.flatMap(({ path }) => knownStart(path)),
      impersonates: variables.includes('DESKS_DESK'),
      isPlain: variables.length === 0 && redirects.every(({ writes }) => writes),
    }),
  ]);
}

function invocationEffects(invocation: Invocation, descent: Descent): Effects {
  const { program, file, args, cwd, listing } = invocation;
  const own = descent.rules.forInvocation(invocation);
  const known = program === 'git' ? gitEffects(invocation) : programEffects(invocation);
  const script = known.actions.length > 0 ? effects() : scriptEffects(invocation, descent);
  // A file of the desk's own may bear a well-known name.
  const isOnPath = !invocation.script && !/[\\/]/.test(file);
  return effects({
    actions: [...own, ...known.actions, ...(own.length > 0 ? [] : script.actions)],
    shelvings: [...known.shelvings, ...script.shelvings],
    touches: known.touches.flatMap((one) =>
      one.isListed && listing ? touchesOfEach(listing, one) : one,
    ),
    mentions: [cwd, ...[file, ...args].flatMap((word) => pathsIn(word, cwd))]
      .flatMap(knownStart)
      .concat(script.mentions),
    impersonates: script.impersonates || actsAsUser(invocation),
    isPlain: own.length > 0 || script.isPlain || (known.isPlain && isOnPath),
  });
}

function programEffects(invocation: Invocation): Effects {
  const { program, args } = invocation;
  const data = databaseEffects(invocation);
  const actions = [...networkActions(invocation), ...programActions(invocation), ...data.actions];
  const isFilter = filters.has(program) && readArguments(args, '-n').operands.length === 0;
  const isPlain = actions.length > 0 || plainPrograms.has(program) || isFilter;
  return effects({ actions, touches: [...fileTouches(invocation), ...data.touches], isPlain });
}

/**
 * The files that a script changes are its own affair: a clean build would otherwise be held. It is
 * plain only where it is held by name, since only then does an approval stand for all that it does.
 */
function scriptEffects(invocation: Invocation, descent: Descent): Effects {
  const { actions: named = [], source, cwd = '' } = scriptOf(invocation) ?? {};
  const isPlain = named.length > 0;
  if (!source || descent.opened.has(source) || descent.opened.size >= maxScripts) {
    return effects({ actions: named, isPlain });
  }
  descent.opened.add(source);
  const inside = sourceEffects(source, { ...descent, cwd }, !descent.isThorough);
  const found = inside.actions.map((action): Action => ({
    ...action,
    rule: `${action.rule} (${invocation.program})`,
  }));
  return { ...inside, actions: [...named, ...found], isPlain };
}

/** Of a path with a computed part, what stands before that. */
function knownStart(file: string): string[] {
  return file.split(unknown, 1).filter(Boolean);
}

function pathsIn(word: string, cwd: string): string[] {
  const value = word.replace(/^--?[\w-]+=|^@/, '');
  return value.length < 1000 && /^([a-z]:[\\/]|[^\n:]*\/)/i.test(value)
    ? [pathFrom(cwd, value)]
    : [];
}

function actsAsUser({ program, args }: Invocation): boolean {
  if (program !== 'desks' && program !== 'cli.js') return false;
  return usersOwn.test(readArguments(args, '-C').operands.join(' '));
}
