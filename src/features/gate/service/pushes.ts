import { t } from '@vscode/l10n';
import type { Spec } from '../../../core/agent/spec';
import type { Office } from '../../../core/office/office';
import { callerName } from '../../../core/operation';
import { syncStore } from '../../handoff/sync';
import { approvalsStore } from '../approvals';
import { commandCommits } from '../command';
import { commitBlock, liftCommitBlock } from '../commit-block';
import { remoteUrls } from '../git';
import { clearPush } from '../operations';
import { Places } from '../places';
import { decisionText } from '../prompts';
import { coreOf, installHelper, pushBlock } from '../push-block';
import { pushingHooks, type PushingHook } from '../pushing-hooks';
import type { Decision, Request } from '../request';
import type { Requests } from './requests';

/** Late enough not to hold up the office's start. */
const keepAfterMs = 1000;

/** The `DESKS_DESK` of a command that runs for no desk. No desk's name can hold a colon. */
export const noDesk = 'desks:nobody';

/** The variables that send the pushes of a process to the gate. */
export async function pushBlockFor(
  office: Office,
  { cwd, env }: Pick<Spec, 'cwd' | 'env'>,
): Promise<Record<string, string>> {
  const helperFolder = installHelper(office.folder, office.cli);
  const folders = [office.folder, ...office.team.desks.map((desk) => desk.cwd)];
  return pushBlock(env, await remoteUrls(cwd, folders), helperFolder);
}

/** Makes the pushes that no command line shows wait at the gate too: those of scripts and hooks. */
export function blockPushes(office: Office, requests: Requests): void {
  const { folder, launcher, operations } = office;
  const decideOnce = outlastingCaller(office, requests);
  const offered = new Set<string>();

  // The copy is made while there is still something to copy.
  setTimeout(() => office.cli, keepAfterMs).unref();

  launcher.beforeLaunch(async (spec, { desk }) => {
    const block = await pushBlockFor(office, spec);
    Object.assign(spec.env, block);
    Object.assign(spec.pinnedEnv, coreOf(block), { DESKS_DESK: desk.name });

    for (const hook of pushingHooks(folder, desk)) {
      if (hook.choice !== 'allow' && commandCommits(hook.command, desk.cwd)) {
        Object.assign(spec.env, commitBlock(folder, hook.id, spec.env));
      }
      if (hook.choice || offered.has(hook.id)) continue;
      offered.add(hook.id);
      offerChoice(office, desk.cwd, hook).then(() => offered.delete(hook.id), console.error);
    }
  });

  operations.handle(
    clearPush,
    async ({ address, refspecs, isForced, repository }, { caller, signal }) => {
      const places = new Places(office.team);
      // A test suite that pushes between throwaway repositories is ordinary work.
      if (places.isTemporary(address) && places.isTemporary(repository)) return {};
      const text = `git push ${address} ${refspecs.join(' ')}`;
      const pusher = callerName(caller);
      const request: Request = {
        desk: pusher === noDesk ? '' : office.definition(pusher).name,
        tool: 'git',
        input: { command: text },
        text,
        cwd: repository,
        actions: [
          {
            kind: isForced ? 'force-push' : 'push',
            rule: t('git push, inside a script'),
            destination: address,
          },
        ],
      };
      // With no desk, nobody could be told to try again.
      const decision = await (request.desk
        ? decideOnce(request, signal)
        : requests.decide(request, signal));
      return decision.isApproved ? {} : { refusal: decisionText(decision) };
    },
  );
}

/**
 * A command may time out while its push waits. The request stays, and its approval is kept for the
 * one next try at the very same push, which the desk is told to make.
 */
function outlastingCaller(
  office: Office,
  requests: Requests,
): (request: Request, signal: AbortSignal) => Promise<Decision> {
  const waiting = new Map<string, { decision: Promise<Decision>; caller: AbortSignal }>();

  return async (request, caller) => {
    const key = JSON.stringify([request.desk, request.text]);
    const entry = { decision: waiting.get(key)?.decision ?? requests.decide(request), caller };
    waiting.set(key, entry);
    let isKept = false;
    try {
      const decision = await entry.decision;
      isKept = decision.isApproved && caller.aborted;
      if (isKept && waiting.get(key) === entry) {
        const note =
          '[Desks] This push was approved after the command that made it had ended. Run that command again.';
        office.desk(request.desk).deliver({
          from: 'office',
          kind: 'task',
          text: request.text,
          note,
          gist: { occasion: 'push-approved', items: [{ action: request.text }] },
        });
      }
      return decision;
    } finally {
      if (!isKept && waiting.get(key) === entry) waiting.delete(key);
    }
  };
}

/** Either choice leaves one thing that pushes, never two. */
async function offerChoice(
  { folder, needs }: Office,
  cwd: string,
  hook: PushingHook,
): Promise<void> {
  const { id, event, command } = hook;
  const { choice } = await needs.ask({
    desk: '',
    kind: 'notice',
    title: commandCommits(command, cwd)
      ? t('A {0} hook commits and pushes. Both are stopped until you choose.', event)
      : t('A {0} hook pushes. Its pushes are stopped until you choose.', event),
    action: command,
    facts: [
      {
        label: t('Handoff sync'),
        text: t(
          "Commits and pushes only a desk's own handoff and output files when it finishes, never by force.",
        ),
      },
    ],
    tool: 'hook',
    input: { event, command },
    choices: [
      { id: 'allow', label: t('Allow the Hook'), approves: true },
      { id: 'replace', label: t('Use Handoff Sync Instead'), approves: true },
      { id: 'stop', label: t('Keep It Stopped'), approves: false },
    ],
  });
  if (choice !== 'allow' && choice !== 'replace' && choice !== 'stop') return;
  if (choice === 'allow') liftCommitBlock(folder, id);
  await approvalsStore(folder).update((approvals) => ({
    ...approvals,
    hooks: [...approvals.hooks, { id, command, choice }],
  }));
  await syncStore(folder).update(({ mode }) => {
    if (choice === 'replace') return { mode: 'push' };
    return { mode: choice === 'allow' && mode === 'push' ? 'commit' : mode };
  });
}
