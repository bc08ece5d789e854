import path from 'node:path';
import { t } from '@vscode/l10n';
import { realPath } from '../../../base/paths';
import { isUnsaved } from '../../../base/unsaved';
import type { Verdict } from '../../../core/agent/host';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Office } from '../../../core/office/office';
import { callerName } from '../../../core/operation';
import type { Desk } from '../../../core/team/team';
import { ticketsIn } from '../../queue';
import { applyWaiting, ownFilesOf } from '../keeping';
import { updateHandoff, updateHandoffTool } from '../operations';
import { readingOf } from '../roles';
import { weakenedRules } from '../rules';
import { readHandoff } from '../size';
import type { AfterWork } from './after-work';
import type { EditWatch } from './edit-watch';

const retryMs = 1000;

/** Lets each desk write its own memory with no prompt: by its tool, or by Write and Edit. */
export function offerUpdates(office: Office, afterWork: AfterWork, edits: EditWatch): void {
  const { operations, guards, lifetime, needs } = office;
  const notices = needs.notices('handoff-update');
  let timer: NodeJS.Timeout | undefined;
  const catchUp = async (): Promise<void> => {
    const held = await applyWaiting(office.team);
    notices.withdraw((desk) => !held.includes(desk));
    clearTimeout(timer);
    if (held.length > 0 && !lifetime.isClosing) timer = setTimeout(() => void catchUp(), retryMs);
  };
  lifetime.onClose(() => clearTimeout(timer));
  void catchUp();

  operations.handle(updateHandoff, async (update, call) => {
    const desk = office.definition(callerName(call.caller));
    const result = await updateHandoff.run(update, call);
    edits.noteOwnChange(desk);
    afterWork.noteUpdate(desk, call.toolCallId);
    if (!result.heldUpBy) return result;
    void catchUp();
    // Typing ends by itself. A file that the desk may not write does not.
    if (ownFilesOf(office.folder, desk).length === 0) {
      const title = t('An update by {0} waits to be written. {1}', desk.name, result.heldUpBy);
      notices.tell({ key: desk.name, desk: desk.name, title });
    }
    return result;
  });
  operations.offer(updateHandoffTool);
  // A finished ticket is its own record, so a desk that gives no lines is not called back for them.
  ticketsIn(office).remember = async (lines, call) => {
    const desk = office.definition(callerName(call.caller));
    const hasLines = Object.values(lines).some((list) => list.length > 0);
    if (hasLines) await operations.call(updateHandoff, lines, call);
    else if (office.desk(desk.name).work?.message.from === 'office') afterWork.noteUpdate(desk);
  };
  guards.add('amend', (call, { desk }) => checkOwnWrite(office.folder, desk, call));
}

function checkOwnWrite(
  folder: string,
  desk: Desk,
  { kind, paths: [named], edit, cwd }: ToolCall,
): Verdict | undefined {
  if (kind !== 'write' || !edit || named === undefined) return undefined;
  const file = realPath(path.resolve(cwd, named));
  if (!ownFilesOf(folder, desk).includes(file)) return undefined;
  if (isUnsaved(file)) {
    const reason =
      'The user is typing in this file. Use update_handoff, which waits until they save.';
    return { decision: 'deny', reason };
  }
  const before = (readHandoff(file) ?? '').replaceAll('\r\n', '\n');
  const after = edit.before === undefined ? edit.after : before.split(edit.before).join(edit.after);
  if (weakenedRules(readingOf(before), after).length === 0) return { decision: 'allow' };
  // Taking a prohibition away is the user's to decide.
  return {
    decision: 'ask',
    why: t('This would change or remove a prohibition or a pinned block.'),
  };
}
