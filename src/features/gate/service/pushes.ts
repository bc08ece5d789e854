import { t } from '@vscode/l10n';
import type { Spec } from '../../../core/agent/spec';
import type { Office } from '../../../core/office/office';
import { callerName } from '../../../core/operation';
import { remoteUrls } from '../git';
import { clearPush } from '../operations';
import { Places } from '../places';
import { decisionText } from '../prompts';
import { coreOf, installHelper, pushBlock } from '../push-block';
import { forcedRefs, sourcesOf } from '../refspecs';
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
  const { launcher, operations } = office;
  const decideOnce = outlastingCaller(office, requests);

  // The copy is made while there is still something to copy.
  setTimeout(() => office.cli, keepAfterMs).unref();

  launcher.beforeLaunch(async (spec, { desk }) => {
    const block = await pushBlockFor(office, spec);
    Object.assign(spec.env, block);
    Object.assign(spec.pinnedEnv, coreOf(block), { DESKS_DESK: desk.name });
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
            scope: isForced ? forcedRefs(refspecs, '--force-with-lease') : undefined,
            pushes: { repository, revisions: sourcesOf(refspecs) },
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
          card: { kind: 'push-approved', items: [{ action: request.text }] },
        });
      }
      return decision;
    } finally {
      if (!isKept && waiting.get(key) === entry) waiting.delete(key);
    }
  };
}
