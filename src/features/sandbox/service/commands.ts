import { existsSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { Refusal } from '../../../base/errors';
import type { Verdict } from '../../../core/agent/host';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Work } from '../../../core/desk/work';
import type { Notice } from '../../../core/needs/notices';
import type { Passing } from '../../../core/office/guards';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Office } from '../../../core/office/office';
import { approvedPush, refusalText } from '../../gate';
import { pathsIn, signOfBreakage } from '../breakage';
import { onlyPushes } from '../git';
import { ownershipOf } from '../paths';

interface Running {
  desk: string;
  command: string;
  cwd: string;
  work: Work | undefined;
  /** The user has approved this very command at the gate. */
  isApproved: boolean;
  mayPush?: 'push' | 'force-push';
  /** The user has been asked about a connection of its. */
  hadCard?: boolean;
}

const maxOffers = 5;
const keyOf = (desk: string, command: string): string => JSON.stringify([desk, command]);

/** Decides where each command runs and whether it asks, and follows those in the sandbox. */
export class Commands {
  private readonly running = new Map<string, Running>();
  /** By desk. It may have gone to the background. */
  private readonly latest = new Map<string, Running>();
  private readonly offers = new Map<string, Notice>();
  private readonly allowedOutside = new Set<string>();

  constructor(private readonly office: Office) {}

  guard(call: ToolCall, by: DeskAtWork, soFar: Passing): Verdict | undefined {
    const { command, ruling } = call;
    if (command === undefined || ruling === 'deny') return undefined;
    const key = keyOf(by.desk.name, command);
    this.withdraw(key);
    const isApproved = soFar.isApproved === true;
    if (!call.isSandboxed)
      return call.isOnlyBlanketAllowed && !isApproved ? { decision: 'ask' } : undefined;

    const isPush = isApproved && soFar.command !== undefined;
    const mayLeave =
      this.allowedOutside.delete(key) || soFar.leavesSandbox || (isPush && onlyPushes(command));
    if (mayLeave && call.canLeaveSandbox !== false) {
      return { decision: 'allow', isApproved: true, leavesSandbox: true };
    }
    const mayPush = soFar.command?.includes(`${approvedPush}=force-push`) ? 'force-push' : 'push';
    const running: Running = {
      desk: by.desk.name,
      command,
      cwd: call.cwd,
      work: by.work,
      isApproved,
      mayPush: isPush ? mayPush : undefined,
    };
    // Only a desk's own process reports results.
    if (this.office.roster.desk(by.desk.name).session && by.work && !call.isOnItsBehalf) {
      this.running.set(call.id, running);
      this.latest.set(running.desk, running);
    }
    if (isPush || mayLeave) return { leavesSandbox: false };
    const isFree =
      this.office.trust.autonomous && ruling !== 'ask' && by.desk.fields.permissionMode !== 'plan';
    return isFree ? { decision: 'allow' } : undefined;
  }

  runningAt(desk: string): Running[] {
    return [...this.running.values()].filter((one) => one.desk === desk);
  }

  /**
   * What a push may do unasked. Only the approved part of a command bears a `mark`, and that counts
   * for no more than the user has approved of the present command, which may run in the background.
   */
  approvedPushAt(desk: string, mark: string): Running['mayPush'] {
    if (mark !== 'push' && mark !== 'force-push') return undefined;
    const running = this.runningAt(desk);
    const isInBackground = running.length === 0 && this.office.roster.desk(desk).status.tasks;
    const approved = isInBackground
      ? this.latest.get(desk)
      : running.find(({ mayPush }) => mayPush);
    return approved?.mayPush === 'force-push' ? mark : approved?.mayPush;
  }

  /** Those from which a connection may come: Claude Code does not say which it is. */
  suspectsAt(desk: string): Running[] {
    const [running, latest] = [this.runningAt(desk), this.latest.get(desk)];
    return running.length > 0 || !latest ? running : [{ ...latest, isApproved: false }];
  }

  ended(id: string, output: string, isError: boolean): void {
    const ran = this.running.get(id);
    this.running.delete(id);
    const sign = ran && isError && !ran.hadCard ? signOfBreakage(output) : undefined;
    if (!ran || !sign) return;
    // Keeping it out of another desk's files is the sandbox's job, and no breakage.
    const refusal = this.trespassIn(sign, ran);
    if (refusal) this.office.roster.desk(ran.desk).news.add(refusal, ran.work?.conversation);
    else this.offer(ran, sign);
  }

  forget(desk: string): void {
    for (const [id, one] of this.running) if (one.desk === desk) this.running.delete(id);
  }

  private trespassIn(sign: string, { desk, cwd }: Running): string | undefined {
    const ownership = ownershipOf(this.office.team);
    for (const file of pathsIn(sign).map((word) => path.resolve(cwd, word))) {
      const owners = ownership.ownersOf(file);
      if (owners.length > 0 && !owners.includes(desk))
        return refusalText({ type: 'refuse', why: 'owned', file, owners }, cwd);
    }
    return undefined;
  }

  private offer(ran: Running, sign: string): void {
    const { desk, command } = ran;
    const key = keyOf(desk, command);
    this.offers.set(key, {
      key,
      desk,
      title: t('The sandbox may have stopped this command'),
      action: command,
      facts: [
        { label: t('It said'), text: sign },
        {
          label: t('If you approve'),
          text: t(
            'Runs this command, and any script that it calls, with all your files and the network in reach. Only what it changes in this folder can be undone.',
          ),
        },
      ],
      choices: [
        {
          id: 'outside',
          label: t('Run Outside Once'),
          approves: true,
          isOneOff: true,
          act: () => this.runOutside(ran),
        },
        {
          id: 'dismiss',
          label: t('Dismiss'),
          approves: false,
          isOneOff: true,
          act: () => this.withdraw(key),
        },
      ],
    });
    for (const old of [...this.offers.keys()].slice(0, -maxOffers)) this.offers.delete(old);
    this.showOffers();
  }

  private runOutside({ desk, command, cwd, work }: Running): void {
    const key = keyOf(desk, command);
    this.withdraw(key);
    // As when its worktree was merged. In any other folder it would be another command.
    if (!existsSync(cwd))
      throw new Refusal(t('The command was not run, because the folder that it ran in is gone.'));
    this.allowedOutside.add(key);
    const again = this.office.desk(desk).deliver({
      from: 'user',
      kind: 'task',
      text: command,
      note: '[Desks] The sandbox stopped the command above. The user lets it run outside once: run exactly that text again as a plain command, without asking to leave the sandbox, and report what came of it.',
      ...(!work?.message.isOneOff && {
        conversation: work?.conversation,
        subject: work?.message.subject,
      }),
    });
    void again.outcome.then(() => this.allowedOutside.delete(key));
  }

  private withdraw(key: string): void {
    if (this.offers.delete(key)) this.showOffers();
  }

  private showOffers(): void {
    this.office.needs.notices('sandbox-offers').show([...this.offers.values()]);
  }
}
