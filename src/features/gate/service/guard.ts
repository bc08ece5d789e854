import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import { shownPath, statsOf } from '../../../base/paths';
import type { Verdict } from '../../../core/agent/host';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Office } from '../../../core/office/office';
import { BrokenConfig } from '../../../core/team/config';
import { handoffOf } from '../../../core/team/handoff-file';
import { changesIn } from '../../changes';
import type { Action } from '../action';
import type { AuditLog } from '../audit-log';
import { CallChecker } from '../checker';
import { withAddress } from '../git';
import { decisionText, refusalText } from '../prompts';
import { lifted } from '../push-block';
import { withoutBypass } from '../pushers';
import { actionText } from '../request';
import type { Change, KnownFileEffect } from '../verdict';
import { lossesBeyondUndo, takingsFromOthers } from './beyond-undo';
import type { Requests } from './requests';

/** Puts every tool call of every desk, and of its subagents, before the gate. */
export function guardCalls(office: Office, requests: Requests, audit: AuditLog): void {
  const { folder, needs } = office;
  const expectChanges = recordWrites(office, audit);
  let checker: CallChecker | undefined;

  const currentChecker = (): CallChecker => {
    if (checker?.team === office.team) return checker;
    return (checker = new CallChecker(office.team, (desk) => {
      const { file, source } = handoffOf(folder, desk);
      return source === 'ambiguous' ? undefined : file;
    }));
  };

  // A launch reads the team afresh. The time in which the process starts is free to catch up.
  office.launcher.on('session', () => setImmediate(currentChecker));

  const recorded = changesIn(office);
  recorded.tracker.ownersOf = (file) => currentChecker().ownership.ownersOf(file);
  recorded.commandWrites = (call, desk) => {
    try {
      const verdict = currentChecker().check(desk, call);
      const fileEffects = verdict.type === 'refuse' ? [] : verdict.fileEffects;
      // A write into a folder says nothing of the files that are in it already.
      const isOfAll = ({ file, how }: KnownFileEffect): boolean =>
        how === 'move' || how === 'delete' || !statsOf(file)?.isDirectory();
      return fileEffects.filter(isOfAll).map(({ file }) => file);
    } catch {
      // The gate's own guard meets the same error, and stops the call.
      return [];
    }
  };

  const guard = async (call: ToolCall, by: DeskAtWork): Promise<Verdict> => {
    const desk = by.desk.name;
    const { tool, input, purpose, edit, cwd, bySubagent: subagent } = call;
    const verdict = currentChecker().check(desk, call);
    // The office runs a ticket's check, also for a desk that has no shell.
    const record = { at: Date.now(), desk, tool: call.isOnItsBehalf ? 'check' : tool };
    if (verdict.type === 'refuse') {
      audit.append({ ...record, ...verdict, type: 'refused', action: actionText(call) });
      return { decision: 'deny', reason: refusalText(verdict, folder) };
    }
    const { changes, doesNothingElse } = verdict;
    const isNew = ({ destination }: Action): boolean =>
      !verdict.actions.some((held) => held.kind === 'delete' && held.destination === destination);
    const waiting = [
      ...verdict.actions,
      ...leavings(call),
      ...(await lossesBeyondUndo(recorded, verdict.fileEffects, by)).filter(isNew),
      ...(await takingsFromOthers(recorded, verdict.shelvings, by)),
    ];
    if (waiting.length === 0) {
      audit.append({ ...record, type: 'passed' });
      expectChanges(call, desk, changes);
      const isOwnEdit = doesNothingElse && changes.length > 0 && office.trust.edits;
      return isOwnEdit || call.isReadOnly ? { decision: 'allow' } : {};
    }

    const actions = await Promise.all(waiting.map(withAddress));
    const leavesSandbox =
      call.isSandboxed === true && verdict.isPlain && actions.every(needsToLeave);
    const request = {
      leavesSandbox,
      desk,
      tool,
      input,
      purpose,
      edit,
      text: actionText(call),
      actions,
      cwd,
      subagent,
    };
    const decision = await requests.decide(request, call.signal);
    if (!decision.isApproved) return { decision: 'deny', reason: decisionText(decision) };
    expectChanges(call, desk, changes);
    // Only the user has approved the whole input. For the rest of it, the usual permissions decide.
    const isGranted = doesNothingElse && (changes.length === 0 || office.trust.edits);
    if (decision.by !== 'user' && !isGranted && !call.leavesSandbox) return {};
    // The user's own rule to ask about a tool comes before an approval from another day.
    if (call.kind === 'mcp') return { decision: 'allow', isApproved: decision.by === 'user' };
    const { command } = call;
    // A standing approval is for one destination, and a script may push elsewhere as well.
    const pushers = verdict.pushers.filter(({ may }) => decision.by === 'user' || may === 'bypass');
    const staysInSandbox = call.isSandboxed && (!leavesSandbox || call.canLeaveSandbox === false);
    const changed =
      command !== undefined && pushers.length > 0
        ? lifted(command, staysInSandbox ? withoutBypass(pushers, actions) : pushers, call.shell)
        : undefined;
    return { decision: 'allow', command: changed, isApproved: true, leavesSandbox };
  };

  office.guards.add('gate', async (call, by) => {
    const desk = by.desk.name;
    try {
      return await guard(call, by);
    } catch (error) {
      // Told first, since the cause may be that the audit log cannot be written.
      if (!(error instanceof BrokenConfig)) {
        const title = t('The gate stopped a call that it could not check: {0}', messageOf(error));
        needs.tell({ desk, title });
      }
      const { tool } = call;
      const action = actionText(call);
      audit.append({ at: Date.now(), desk, type: 'refused', why: 'error', tool, action });
      return {
        decision: 'deny',
        reason: `Desks could not check this, so it did not run: ${messageOf(error)}`,
      };
    }
  });
}

/**
 * In the sandbox, an approved release would lack the user's keys, and an approved deletion would fail.
 * A web request needs only its connection, and what a team's own rule holds may be any script.
 */
function needsToLeave({ rule, destination }: Action): boolean {
  return destination !== rule && rule !== 'curl' && rule !== 'wget';
}

/** Leaving is remembered for the exact command only. */
function leavings({ leavesSandbox, command }: ToolCall): Action[] {
  if (!leavesSandbox) return [];
  return [{ kind: 'leave-sandbox', rule: t('The desk asks for it'), destination: command }];
}

/** Records the end of each turn, and warns of a shared file once a call's result shows that it ran. */
function recordWrites(
  { folder, needs, roster }: Office,
  audit: AuditLog,
): (call: ToolCall, desk: string, changes: Change[]) => void {
  const expected = new Map<string, { desk: string; at: number; changes: Change[] }>();
  const warned = new Set<string>();

  const record = (desk: string, { file, owners }: Change): void => {
    const shown = shownPath(folder, file);
    if (owners.length < 2 || warned.has(owners.join())) return;
    warned.add(owners.join());
    const title = t(
      '{0} may all write this file, and could overwrite each other.',
      owners.join(', '),
    );
    needs.notices('shared-file').tell({ key: owners.join(), desk, title, action: shown });
  };

  roster.on('event', ({ name: desk }, event) => {
    if (event.type === 'turn-ended') audit.append({ at: Date.now(), desk, type: 'worked' });
    if (event.type !== 'tool-result') return;
    const { at = 0, changes = [] } = expected.get(event.id) ?? {};
    expected.delete(event.id);
    for (const change of changes) {
      // A command that fails may have written first.
      if (!event.isError || (statsOf(change.file)?.mtimeMs ?? 0) >= at) record(desk, change);
    }
  });
  roster.on('finished', (live) => {
    if (live.work && !live.work.isOver) return;
    for (const [id, { desk }] of expected) if (desk === live.name) expected.delete(id);
  });

  return ({ id }, desk, changes) => {
    if (changes.length > 0) expected.set(id, { desk, at: Date.now(), changes });
  };
}
