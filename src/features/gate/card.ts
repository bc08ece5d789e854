import path from 'node:path';
import { t } from '@vscode/l10n';
import { repositoryRoot } from '../../base/git';
import { shownPath } from '../../base/paths';
import type { Choice, Fact, Need } from '../../core/needs/need';
import { factsOf } from '../../core/needs/permission';
import { keysInCommits, newKeysIn } from '../secrets';
import { isWholeTool, kindLabel, kindMeaning, type Action } from './action';
import { canBeAllowed } from './approvals';
import { commandCommits } from './command';
import { contentsOf, uncommittedFiles, type PushContents } from './push-contents';
import type { Request } from './request';

/** All that the user, and the gatekeeper, are shown of a request. */
export type Card = Omit<Need, 'id' | 'at'> & Required<Pick<Need, 'action' | 'facts'>>;

/** For a desk's present work: the plan that was approved, and its own latest words. */
export interface Plans {
  approved?: string;
  said?: string;
}

const maxPlanLength = 4000;
const maxListed = 30;

export async function cardOf(request: Request, folder: string, plans: Plans): Promise<Card> {
  const { desk, tool, input, text, actions, cwd, subagent } = request;
  const distinct = (pick: (action: Action) => string | undefined): string[] => [
    ...new Set(actions.flatMap((action) => pick(action) ?? [])),
  ];
  const choices = choicesOf(request);
  const always = choices.find(({ id }) => id === 'always');
  const facts = [
    fact(t('If you approve'), ...distinct(({ kind }) => kindMeaning(kind))),
    fact(
      t('Sandbox'),
      request.leavesSandbox
        ? t('Once approved, it runs outside the sandbox, with your keys and files in reach.')
        : '',
    ),
    fact(t('Rule'), ...distinct(ruleText)),
    fact(t('Destination'), ...distinct((action) => shownDestination(action, folder))),
    await pushFacts(request, folder),
    fact(t('Folder'), cwd && shownPath(folder, cwd)),
    fact(t('Subagent'), subagent),
    fact(t('Approved plan'), plans.approved),
    fact(t("The desk's plan"), plans.said?.slice(-maxPlanLength)),
    factsOf(request),
    always ? fact(always.label, ...distinct((action) => coverageOf(action, desk, folder))) : [],
  ].flat();
  const title = distinct(headingOf).join(' · ');
  return { desk, kind: 'gate', title, action: text, facts, tool, input, choices };
}

function fact(label: string, ...lines: (string | undefined)[]): Fact[] {
  const text = lines.filter(Boolean).join('\n');
  return text ? [{ label, text }] : [];
}

function choicesOf({ desk, actions, onceLabel }: Request): Choice[] {
  const canStand = desk !== '' && actions.every(canBeAllowed);
  const isTool = actions.every(isWholeTool);
  const once = isTool ? t('Approve, and Ask Each Time') : t('Approve Once');
  const always = isTool ? t('Always Allow This Tool') : t('Allow From Now On');
  const isOneOff = actions.every(({ kind }) => kind !== 'team');
  const never = { id: 'never', label: t('Never Allow This Tool'), approves: false };
  return [
    { id: 'once', label: onceLabel ?? once, approves: true, isOneOff },
    ...(canStand ? [{ id: 'always', label: always, approves: true }] : []),
    { id: 'deny', label: t('Deny'), approves: false, isOneOff: true },
    ...(actions.some(({ kind }) => kind === 'tool') ? [never] : []),
  ];
}

/** What a standing approval of this action would let through, in words. */
function coverageOf(action: Action, desk: string, folder: string): string {
  const { kind, rule, scope, destination = '', isExact } = action;
  const place = shownPlace(folder, destination);
  if (isExact || kind === 'leave-sandbox')
    return t('{0} may run exactly this again, without asking: {1}', desk, place);
  if (isWholeTool(action))
    return t('Every desk may use {0} without asking, unless the call names a recipient.', rule);
  if (kind === 'tool')
    return t('{0} may make this call with any message, to these recipients only.', desk);
  if (destination === rule)
    return t('{0} may do all that the rule "{1}" holds, without asking.', desk, rule);
  if (kind === 'force-push' && scope !== undefined)
    return t('{0} may do just this to {1} again, without asking: {2}', desk, place, inWords(scope));
  if (scope !== undefined)
    return t('{0} may do just this to {1} again, without asking: {2}', desk, place, scope);
  if (kind === 'push')
    return t(
      '{0} may push new commits to any branch of {1}. Forcing and deleting still wait.',
      desk,
      place,
    );
  if (kind === 'connect')
    return t('Commands of {0} may read from {1} and send to it, without asking.', desk, place);
  if (kind === 'team') return t('{0} may write anything into {1}, without asking.', desk, place);
  return t('{0} may send anything to {1}, without asking.', desk, place);
}

/** What `forcedRefs` gives, for someone who reads no commands. */
function inWords(refs: string): string {
  return refs.replace(/--([\w-]+) (\S+?)(?=, |$)/g, (_, option: string, ref: string) =>
    option === 'delete' ? t('delete "{0}"', ref) : t('overwrite "{0}"', ref),
  );
}

/** Whether the action is a push with what looks like a key. */
export async function pushesKey(
  action: Action,
  request: Request,
  folder: string,
): Promise<boolean> {
  const outgoing = await outgoingOf(action, request, folder);
  return outgoing !== undefined && outgoing.keys.length > 0;
}

/** What a push would send, with the files that its command may commit first. */
async function outgoingOf(
  { pushes, destination }: Action,
  { text, cwd }: Request,
  folder: string,
): Promise<(PushContents & Record<'coming' | 'keys', string[]>) | undefined> {
  const contents = pushes && (await contentsOf(pushes, destination));
  if (!contents) return undefined;
  const isMoreToCome = cwd !== undefined && commandCommits(text, cwd);
  const coming = isMoreToCome ? await uncommittedFiles(pushes.repository) : [];
  const top = repositoryRoot(pushes.repository) ?? pushes.repository;
  const keys = [
    ...(await keysInCommits(folder, top, contents.range)),
    ...(await newKeysIn(
      folder,
      coming.map((file) => path.join(top, file)),
    )),
  ];
  return { ...contents, coming, keys };
}

async function pushFacts(request: Request, folder: string): Promise<Fact[]> {
  const facts: Fact[] = [];
  for (const action of request.actions) {
    const outgoing = await outgoingOf(action, request, folder);
    if (!outgoing) continue;
    const { keys, commits, files, coming } = outgoing;
    facts.push(
      ...fact(t('Files with what looks like a key'), ...capped(keys)),
      ...fact(t('Commits'), ...capped(commits), commits[0] ? '' : t('None yet')),
      ...fact(t('Files'), ...capped(files)),
      ...fact(t('Files that it may commit first'), ...capped(coming)),
    );
  }
  return facts;
}

function capped(lines: string[]): string[] {
  const rest = lines.length - maxListed;
  return rest > 0 ? [...lines.slice(0, maxListed), t('and {0} more', rest)] : lines;
}

/** A destination that only repeats the command or the tool is not shown. */
function shownDestination(action: Action, folder: string): string | undefined {
  const { kind, destination, isExact } = action;
  const isRepeat = isExact === true || kind === 'leave-sandbox' || isWholeTool(action);
  return destination === undefined || isRepeat ? undefined : shownPlace(folder, destination);
}

/** A destination is a path, or may end with the folder that it is bound to. */
function shownPlace(folder: string, destination: string): string {
  if (path.isAbsolute(destination)) return shownPath(folder, destination) || '.';
  return destination.replace(` (${folder})`, '').replace(`(${folder}${path.sep}`, '(');
}

/** The kind of a team's own rule says nothing of what it holds, so its name is added. */
function headingOf(action: Action): string | undefined {
  return action.kind === 'custom' ? ruleText(action) : kindLabel(action.kind);
}

/** No rule caught a plan: the desk itself asked. */
function ruleText({ kind, rule }: Action): string | undefined {
  return kind === 'plan' ? undefined : `${kindLabel(kind)}: ${rule}`;
}
