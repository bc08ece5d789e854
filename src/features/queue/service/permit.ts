import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import { findBash } from '../../../agents/claude/bash';
import { bashRuling, type Ruling } from '../../../agents/claude/bash-rules';
import type { ToolCall, Verdict } from '../../../agents/claude/host';
import { resolveSettings } from '../../../agents/claude/sdk';
import { hasTool } from '../../../agents/claude/tools';
import { messageOf, Refusal } from '../../../base/errors';
import { Checkpoint } from '../../gate/checkpoint';
import { lifted } from '../../gate/push-block';
import type { Check } from '../check';
import type { Memory } from '../memory';
import type { Card } from '../ticket';
import { findDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import type { Office } from '../../../core/office/office';
import { noDesk, pushBlockFor } from '../../gate/service/pushes';

/** How a check may run, or why it may not. */
export type Permit = Pick<Check, 'bash' | 'command' | 'cwd' | 'env'> | { refusal: string };

export interface Request {
  ticket: Card;
  command: string;
  /** The texts that the user has approved. */
  approved: Memory;
  signal: AbortSignal;
}

/** Holds a check to its owner's permissions and to the gate. What they leave open, the user decides. */
export async function permitCheck(office: Office, request: Request): Promise<Permit> {
  const { ticket, command, approved, signal } = request;
  if (!office.trust.trusted) return { refusal: t('The folder is not trusted.') };
  const desk = findDesk(office.team, ticket.owner ?? '');
  const { ruling, isSandboxed, cwd, env } = desk
    ? await standingOf(office, desk, command)
    : await nobody(office, command);
  if (ruling === 'deny') return { refusal: t('A permission rule denies it.') };
  const bash = findBash(env);
  if (!bash) return { refusal: t('It needs Bash. Install Git for Windows, which has it.') };

  const call = { id: randomUUID(), tool: 'Bash', input: { command }, cwd, signal };
  const verdict = desk
    ? await office.launcher.judge(call, { desk, work: office.desk(desk.name).work })
    : judgeUnowned(office, call, command);
  signal.throwIfAborted();
  if (verdict.decision === 'deny') return { refusal: verdict.reason };

  const isAskedEachTime = ruling === 'ask' || verdict.decision === 'ask';
  // Rules and earlier approvals let a command run, not leave the sandbox. Only the user does that.
  const isAllowed = !isSandboxed && (ruling === 'allow' || verdict.decision === 'allow');
  const approval = JSON.stringify({ command, isSandboxed });
  if (isAskedEachTime || !(isAllowed || approved.has(approval))) {
    const refusal = await askUser(office, request, isSandboxed);
    if (refusal !== undefined) return { refusal };
    approved.add(approval);
  }
  const changed = verdict.input?.command;
  return { bash, command: typeof changed === 'string' ? changed : command, cwd, env };
}

interface Standing extends Pick<Check, 'cwd' | 'env'> {
  ruling: Ruling;
  /** Whether the desks' own commands run in Claude Code's sandbox, which a check cannot enter. */
  isSandboxed: boolean;
}

async function standingOf({ launcher }: Office, desk: Desk, command: string): Promise<Standing> {
  const plan = await launcher.planFor({ desk }, []);
  const { cwd, settingSources } = plan;
  const { effective } = await resolveSettings({ cwd, settingSources });
  const layers = [effective, plan.settings, { permissions: { allow: plan.allowedTools } }];
  const ruling = bashRuling(command, layers, plan.permissionMode);
  return {
    ruling: ruling === 'allow' && !hasTool(plan.cap, 'Bash') ? 'unsure' : ruling,
    isSandboxed: [effective, plan.settings].some(({ sandbox }) => sandbox?.enabled),
    cwd,
    env: { ...plan.env, ...effective.env, ...plan.settings.env },
  };
}

/** A ticket that no desk owns has no permissions to borrow, but the rules that forbid still hold. */
async function nobody(office: Office, command: string): Promise<Standing> {
  const { launcher } = office;
  const plan = await launcher.barePlan(noDesk);
  const { cwd } = plan;
  const env = { ...plan.env, ...(await pushBlockFor(office, plan)) };
  const { effective } = await resolveSettings({
    cwd,
    settingSources: launcher.rehearsal ? [] : ['user', 'project', 'local'],
  });
  const ruling = bashRuling(command, [effective], 'default');
  const isSandboxed = effective.sandbox?.enabled === true;
  return { ruling: ruling === 'allow' ? 'unsure' : ruling, isSandboxed, cwd, env };
}

/** Nor has it standing approvals: what the gate would not pass is put to the user each time. */
function judgeUnowned({ team }: Office, call: ToolCall, command: string): Verdict {
  try {
    const verdict = new Checkpoint(team, () => undefined).check('', call);
    if (verdict.type === 'pass') return {};
    // The user is not asked again about a push that they have read and approved.
    const isPlainPush =
      'actions' in verdict && verdict.actions.every(({ rule }) => rule === 'git push');
    return {
      decision: 'ask',
      input: isPlainPush ? { command: lifted('Bash', command, verdict.pushers) } : undefined,
    };
  } catch (error) {
    return { decision: 'deny', reason: messageOf(error) };
  }
}

/** Gives the refusal, if the user refuses. */
async function askUser(
  office: Office,
  request: Request,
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
      tool: 'Bash',
      input: { command },
      choices: [
        { id: 'allow', label: t('Allow This Check'), approves: true },
        { id: 'deny', label: t('Deny'), approves: false },
      ],
    },
    signal,
  );
  if (answer.choice === 'withdrawn') {
    // A desk's prompts go when its process does, but the check is still wanted.
    if (!signal.aborted && !office.lifetime.isClosing) return askUser(office, request, isSandboxed);
    throw new Refusal(t('Nobody was there to approve the check.'));
  }
  return answer.approves ? undefined : t('The user said no. {0}', answer.reason ?? '').trim();
}
