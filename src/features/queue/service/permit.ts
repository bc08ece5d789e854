import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import { messageOf, Refusal } from '../../../base/errors';
import type { Verdict } from '../../../core/agent/host';
import type { Spec } from '../../../core/agent/spec';
import type { ToolUse, ToolCall } from '../../../core/agent/tool-use';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Office } from '../../../core/office/office';
import { findDesk } from '../../../core/team/names';
import { Checkpoint, lifted, noDesk, pushBlockFor } from '../../gate';
import type { Check } from '../check';
import type { StoredSet } from '../stored-set';
import { subjectOf, type Card } from '../ticket';

/** How a check may run, or why it may not. */
export type Permit = Pick<Check, 'bash' | 'command' | 'cwd' | 'env'> | { refusal: string };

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
  const { use, ruling, isSandboxed, shell, env } = await office.agent.commandPolicy(spec, command);
  if (ruling === 'deny') return { refusal: t('A permission rule denies it.') };
  if (!shell) return { refusal: t('It needs Bash. Install Git for Windows, which has it.') };

  const { cwd } = spec;
  const call = { ...use, id: randomUUID(), cwd, signal };
  const verdict = by ? await office.guards.judge(call, by) : checkUnowned(office, call, command);
  signal.throwIfAborted();
  if (verdict.decision === 'deny') return { refusal: verdict.reason };

  const isAskedEachTime = ruling === 'ask' || verdict.decision === 'ask';
  // Rules and earlier approvals let a command run, not leave the sandbox. Only the user does that.
  const isAllowed = !isSandboxed && (ruling === 'allow' || verdict.decision === 'allow');
  const approval = JSON.stringify({ command, isSandboxed });
  if (isAskedEachTime || !(isAllowed || approved.has(approval))) {
    const refusal = await askUser(office, request, call, isSandboxed);
    if (refusal !== undefined) return { refusal };
    approved.add(approval);
  }
  return { bash: shell, command: verdict.command ?? command, cwd, env };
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
    const verdict = new Checkpoint(team, () => undefined).check('', call);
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
  isSandboxed: boolean,
): Promise<string | undefined> {
  const { ticket, command, signal } = request;
  const why = t(
    'You have the sandbox on, but a check cannot run in it. This command, and any script that it calls, can reach all your files and the network.',
  );
  const answer = await office.needs.ask(
    {
      desk: ticket.owner ?? '',
      kind: 'permission',
      title: isSandboxed
        ? t("Run a ticket's check outside the sandbox")
        : t("Run a ticket's check"),
      action: command,
      facts: [
        { label: t('Ticket'), text: `${ticket.id}: ${ticket.title}` },
        ...(ticket.doneWhen ? [{ label: t('Done when'), text: ticket.doneWhen }] : []),
        ...(isSandboxed ? [{ label: t('Why you are asked'), text: why }] : []),
      ],
      tool: use.tool,
      input: use.input,
      choices: [
        { id: 'allow', label: t('Allow This Check'), approves: true },
        { id: 'deny', label: t('Deny'), approves: false },
      ],
    },
    signal,
  );
  if (answer.choice === 'withdrawn') {
    // A desk's prompts go when its process does, but the check is still wanted.
    if (!signal.aborted && !office.lifetime.isClosing)
      return askUser(office, request, use, isSandboxed);
    throw new Refusal(t('Nobody was there to approve the check.'));
  }
  return answer.approves ? undefined : t('The user said no. {0}', answer.reason ?? '').trim();
}
