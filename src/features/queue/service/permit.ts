import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import { messageOf, Refusal } from '../../../base/errors';
import { isHarmless } from '../../../base/shell/harmless';
import { plainCommands } from '../../../base/shell/plain';
import type { Verdict } from '../../../core/agent/host';
import type { Spec } from '../../../core/agent/spec';
import type { ToolUse, ToolCall } from '../../../core/agent/tool-use';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Office } from '../../../core/office/office';
import { findDesk } from '../../../core/team/names';
import { CallChecker, gateIn, lifted, noDesk, pushBlockFor } from '../../gate';
import { askToConnect, sandboxesIn, onlyPushes } from '../../sandbox';
import type { Check } from '../check';
import type { StoredSet } from '../stored-set';
import { subjectOf, type Card } from '../ticket';

/** How a check may run, or why it may not. */
export type Permit =
  Pick<Check, 'bash' | 'command' | 'cwd' | 'env' | 'inSandbox'> | { refusal: string };

export interface Request {
  ticket: Card;
  command: string;
  /** The texts that the user has approved. */
  approved: StoredSet;
  signal: AbortSignal;
  /** Where it runs, if not in its owner's folder. */
  folder?: string;
}

/** Holds a check to its owner's permissions and to the gate. What they leave open, the user decides. */
export async function permitCheck(office: Office, request: Request): Promise<Permit> {
  const { ticket, command, approved, signal, folder } = request;
  if (!office.trust.trusted) return { refusal: t('The folder is not trusted.') };
  const desk = findDesk(office.team, ticket.owner ?? '');
  // Whatever else its owner is doing, such as a job with fewer tools, has no say in it.
  const work = desk && office.desk(desk.name).work;
  const by: DeskAtWork | undefined = desk && {
    desk,
    work: work?.message.subject === subjectOf(ticket) ? work : undefined,
    folder: folder ?? desk.cwd,
  };
  const spec = by
    ? await office.launcher.specFor({ ...by, work: undefined }, [])
    : await unownedSpec(office, folder);
  await sandboxesIn(office).confine(spec);
  const { use, shell, env, hasShell, ...terms } = await office.agent.commandPolicy(spec, command);
  const { ruling, isSandboxed, isOnlyBlanketAllowed } = terms;
  if (ruling === 'deny') return { refusal: t('A permission rule denies it.') };
  if (!shell) return { refusal: t('It needs Bash. Install Git for Windows, which has it.') };

  const { cwd } = spec;
  const call = { ...use, isSandboxed, ruling, isOnItsBehalf: true, id: randomUUID(), cwd, signal };
  const verdict = by ? await office.guards.judge(call, by) : checkUnowned(office, call, command);
  signal.throwIfAborted();
  if (verdict.decision === 'deny') return { refusal: verdict.reason };

  const isAskedEachTime = ruling === 'ask' || verdict.decision === 'ask';
  // A desk can write its own checks, which must not give it a shell that it was not given.
  const isAllowed = isSandboxed
    ? hasShell || !by || plainCommands(command)?.every(isHarmless)
    : !isOnlyBlanketAllowed && (ruling === 'allow' || verdict.decision === 'allow');
  const approval = (inSandbox: boolean): string =>
    JSON.stringify(inSandbox ? { command, inSandbox } : { command, isSandboxed: false });
  const wasApproved = approved.has(approval(false)) || approved.has(approval(isSandboxed));
  if (isAskedEachTime || !(isAllowed || verdict.isApproved || wasApproved)) {
    const refusal = await askUser(office, request, call, isSandboxed && !isAskedEachTime);
    if (refusal !== undefined) return { refusal };
    approved.add(approval(isSandboxed));
  }
  const permit = { bash: shell, command: verdict.command ?? command, cwd, env };
  const isApprovedPush = verdict.command !== undefined && onlyPushes(command);
  if (!isSandboxed || verdict.leavesSandbox || isApprovedPush) return permit;

  const mayConnect = (host: string, until: AbortSignal): Promise<boolean> =>
    askToConnect(office, { desk: desk?.name ?? '', command, host }, until);
  const inSandbox: Check['inSandbox'] = (run) =>
    sandboxesIn(office).run(spec, { ...run, mayConnect: (host) => mayConnect(host, run.signal) });
  return { ...permit, command, inSandbox };
}

/** Asks to run a check outside the sandbox, which seems to have broken it with this line of output. */
export async function mayLeaveSandbox(
  office: Office,
  { owner }: Card,
  { command, cwd, signal }: Check,
  sign: string,
): Promise<boolean> {
  const decision = await gateIn(office).decide(
    {
      desk: findDesk(office.team, owner ?? '')?.name ?? '',
      ...{ tool: 'check', input: { command }, text: command, cwd },
      actions: [{ kind: 'leave-sandbox', rule: sign, destination: command }],
      onceLabel: t('Run Outside Once'),
    },
    signal,
  );
  return decision.isApproved;
}

/** A ticket that no desk owns has no permissions to borrow, but the rules that forbid still hold. */
async function unownedSpec(office: Office, folder?: string): Promise<Spec> {
  const spec = office.launcher.bareSpec(noDesk, folder);
  const env = { ...spec.env, ...(await pushBlockFor(office, spec)) };
  return { ...spec, env, settings: spec.settings === 'none' ? 'none' : 'folder' };
}

/** Nor has it standing approvals: what the gate would not pass is put to the user each time. */
function checkUnowned({ team }: Office, call: ToolCall, command: string): Verdict {
  try {
    const verdict = new CallChecker(team, () => undefined).check('', call);
    if (verdict.type === 'pass') return {};
    // The user is not asked again about a push that they have read and approved.
    const isPlainPush =
      'actions' in verdict && verdict.actions.every(({ rule }) => rule === 'git push');
    return {
      decision: 'ask',
      command: isPlainPush ? lifted(command, verdict.pushers) : undefined,
    };
  } catch (error) {
    return { decision: 'deny', reason: messageOf(error) };
  }
}

/** Gives the refusal, if the user refuses. */
async function askUser(
  office: Office,
  request: Request,
  use: ToolUse,
  lacksShell: boolean,
): Promise<string | undefined> {
  const { ticket, command, signal } = request;
  const why = t('Its desk has no Bash tool, and this check does more than read.');
  const answer = await office.needs.ask(
    {
      desk: ticket.owner ?? '',
      kind: 'permission',
      title: t("Run a ticket's check"),
      action: command,
      facts: [
        { label: t('Ticket'), text: `${ticket.id}: ${ticket.title}` },
        ...(ticket.doneWhen ? [{ label: t('Done when'), text: ticket.doneWhen }] : []),
        ...(lacksShell ? [{ label: t('Why you are asked'), text: why }] : []),
      ],
      tool: use.tool,
      input: use.input,
      choices: [
        { id: 'allow', label: t('Allow This Check'), approves: true },
        { id: 'deny', label: t('Deny'), approves: false, isOneOff: true },
      ],
    },
    signal,
  );
  if (answer.choice === 'withdrawn') {
    // A desk's prompts go when its process does, but the check is still wanted.
    if (!signal.aborted && !office.lifetime.isClosing)
      return askUser(office, request, use, lacksShell);
    throw new Refusal(t('Nobody was there to approve the check.'));
  }
  return answer.approves ? undefined : t('The user said no. {0}', answer.reason ?? '').trim();
}
