import { combined, effects, exactly, isPush, type Action, type Effects } from './action';
import { opensPushBlock } from './push-variables';
import { pushersAmong } from './pushers';
import { databaseEffects } from './rules/databases';
import { fileCommandEffects } from './rules/file-commands';
import { gitEffects } from './rules/git';
import { OwnRules } from './rules/own';
import { effectsOnListing, effectsOnWord } from './rules/paths';
import { scriptOf } from './rules/scripts';
import { sendingActions } from './rules/sending';
import { wellKnownActions } from './rules/well-known';
import { unreadEffects } from './rules/unread';
import { readArguments, wordSet } from '../../base/shell/options';
import { readShell, type Invocation, type Setting } from '../../base/shell/read';
import { pathFrom, unknown } from '../../base/shell/words';

export interface Surroundings extends Pick<Setting, 'cwd' | 'env'> {
  rules: OwnRules;
}

interface Descent extends Surroundings {
  /** The scripts that were opened so far, so that each is read once. */
  opened: Set<string>;
  /** Whether to count what a script only might do. */
  isThorough: boolean;
  /** Whether the text is for another shell, and only read as Bash for want of better. */
  isForeign?: boolean;
}

const maxScripts = 20;
/** Programs that do nothing but print, or change the files that they name. */
const plainPrograms = wordSet('cd echo printf true mkdir touch tee rm mv');
const filters = wordSet('cat head tail');
const usersOwn = /^(trust|gate (approve|deny)|approvals (revoke|gatekeeper))\b/;

/** What a Bash command line would do. It runs nothing, and reads only the shell scripts that it names. */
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

/** What a text that is not Bash shows. Other shells spell a simple command as Bash does. */
export function foreignEffects(source: string, isShell: boolean, around: Surroundings): Effects {
  const line = source.replace(/^([-/]\w+ )+/, '').replace(/(?<=^|[\n;])\s*&\s/g, '');
  const descent = { ...around, opened: new Set<string>(), isThorough: false, isForeign: true };
  const wellKnown = isShell
    ? sourceEffects(line, { ...descent, rules: new OwnRules() }, false).actions
    : [];
  const actions = wellKnown.map(({ kind, rule }) => ({ kind, rule }));
  return { ...unreadEffects(source), actions: [...around.rules.forUnread(source), ...actions] };
}

function sourceEffects(source: string, descent: Descent, onlyCertain: boolean): Effects {
  const { invocations, possible, redirects, variables, unread } = readShell(source, {
    ...descent,
    onlyCertain,
  });
  const liftsPushBlock = variables.find(opensPushBlock);

  const outermost = new Map(invocations.toReversed().map((one) => [one.at, one]));
  const outerOf = (one: Invocation): Invocation =>
    one.at === undefined ? one : (outermost.get(one.at) ?? one);
  const each = invocations.map((one) => ({
    ...one,
    ...invocationEffects(one, outerOf(one), descent),
  }));
  const texts = (descent.isForeign ? [] : unread).map(({ source, isOtherShell, at }) => ({
    at,
    ...foreignEffects(source, isOtherShell, descent),
  }));
  const installed = possible.map((one) => {
    const actions = [
      ...descent.rules.forInvocation(one),
      ...boundTo(outerOf(one), wellKnownActions(one)),
    ];
    return { at: one.at, ...effects({ actions, isPlain: true }) };
  });
  const startsAction = (at: number): boolean =>
    invocations[at]?.isWrapper === true &&
    (Boolean(each[at + 1]?.actions.length) || startsAction(at + 1));

  const all = combined([
    ...each.map((one, at) => ({ ...one, isPlain: one.isPlain || startsAction(at) })),
    ...installed,
    ...texts,
    effects({
      actions: liftsPushBlock
        ? [{ kind: 'team', rule: liftsPushBlock.replace('*', 'env -i') }]
        : [],
      fileEffects: redirects.flatMap(({ path, writes }) =>
        writes ? effectsOnWord('', path, 'write', '>') : [],
      ),
      pushers: pushersAmong([...each, ...installed, ...texts]),
      mentions: redirects.flatMap(({ path }) => knownStart(path)),
      impersonates: variables.includes('DESKS_DESK'),
      isPlain: variables.length === 0 && redirects.every(({ writes }) => writes),
    }),
  ]);
  // A variable may send the same words elsewhere, as `AWS_PROFILE` does.
  const unbound = ({ isExact, ...action }: Action): Action =>
    isExact ? { kind: action.kind, rule: action.rule } : action;
  return variables.length > 0 ? { ...all, actions: all.actions.map(unbound) } : all;
}

/** A wrapper's words count too: `dotenv -e .env.live` sends the same command elsewhere. */
function boundTo(outer: Invocation, actions: Action[]): Action[] {
  return actions.map((action) => (action.isExact ? { ...action, ...exactly(outer) } : action));
}

/** `outer` is the wrapper with which its simple command begins, or else the invocation itself. */
function invocationEffects(invocation: Invocation, outer: Invocation, descent: Descent): Effects {
  const { program, file, args, cwd, listing } = invocation;
  const own = descent.rules.forInvocation(invocation);
  const known = program === 'git' ? gitEffects(invocation) : programEffects(invocation);
  const script = known.actions.length > 0 ? effects() : scriptEffects(invocation, descent);
  // A file of the desk's own may bear a well-known name.
  const isOnPath = !invocation.script && !/[\\/]/.test(file);
  return effects({
    actions: [
      ...own,
      ...(outer.isWrapper ? boundTo(outer, known.actions) : known.actions),
      ...(own.length > 0 ? [] : script.actions),
    ],
    shelvings: [...known.shelvings, ...script.shelvings],
    fileEffects: known.fileEffects.flatMap((one) =>
      one.isListed && listing ? effectsOnListing(listing, one.how, one.rule) : one,
    ),
    mentions: [cwd, ...[file, ...args].flatMap((word) => pathsIn(word, cwd))]
      .flatMap(knownStart)
      .concat(script.mentions),
    impersonates: script.impersonates || actsAsUser(invocation),
    isPlain: own.length > 0 || (known.isPlain && isOnPath),
  });
}

function programEffects(invocation: Invocation): Effects {
  const { program, args } = invocation;
  const data = databaseEffects(invocation);
  const actions = [...sendingActions(invocation), ...wellKnownActions(invocation), ...data.actions];
  const isFilter = filters.has(program) && readArguments(args, '-n').operands.length === 0;
  const isPlain = actions.length > 0 || plainPrograms.has(program) || isFilter;
  return effects({
    actions,
    fileEffects: [...fileCommandEffects(invocation), ...data.fileEffects],
    isPlain,
  });
}

/** The well-known commands in a shell script. The files that it changes are left to the sandbox. */
function scriptEffects(invocation: Invocation, descent: Descent): Effects {
  const { source, cwd = '' } = scriptOf(invocation) ?? {};
  if (!source || descent.opened.has(source) || descent.opened.size >= maxScripts) return effects();
  descent.opened.add(source);
  const inside = sourceEffects(source, { ...descent, cwd }, !descent.isThorough);
  const actions = inside.actions.map((action): Action => ({
    ...action,
    rule:
      action.destination === action.rule ? action.rule : `${action.rule} (${invocation.program})`,
  }));
  return { ...inside, actions };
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
