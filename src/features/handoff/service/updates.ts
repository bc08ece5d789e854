import path from 'node:path';
import { t } from '@vscode/l10n';
import type { ToolCall, Verdict } from '../../../agents/claude/host';
import { realPath } from '../../../base/paths';
import { isUnsaved } from '../../../base/unsaved';
import { Deposit } from '../deposit';
import { applyWaiting, ownFilesOf } from '../keeping';
import { readingOf } from '../roles';
import { weakenedRules } from '../rules';
import { readHandoff } from '../size';
import { updateHandoff, updateHandoffTool } from '../operations';
import { callerName } from '../../../core/operation';
import type { Desk } from '../../../core/team/team';
import type { Office } from '../../../core/office/office';
import type { Keeper } from './keeper';
import type { Loader } from './loader';

const retryMs = 1000;

/** Lets each desk write its own memory with no prompt: by its tool, or by Write and Edit. */
export function offerUpdates(office: Office, loader: Loader, keeper: Keeper): void {
  const { operations, launcher, lifetime, needs } = office;
  let timer: NodeJS.Timeout | undefined;
  const catchUp = async (): Promise<void> => {
    const held = await applyWaiting(office.team);
    clearTimeout(timer);
    if (held.length > 0 && !lifetime.isClosing) timer = setTimeout(() => void catchUp(), retryMs);
  };
  lifetime.onClose(() => clearTimeout(timer));
  void catchUp();

  operations.handle(updateHandoff, async (update, call) => {
    const desk = office.definition(callerName(call.caller));
    const result = await loader.asOwnChange(desk, async () => updateHandoff.run(update, call));
    keeper.noteUpdate(desk);
    if (!result.heldUpBy) return result;
    void catchUp();
    // Typing ends by itself. A file that the desk may not write does not.
    if (ownFilesOf(office.folder, desk).length === 0) {
      const title = t('An update by {0} waits to be written. {1}', desk.name, result.heldUpBy);
      needs.tell({ desk: desk.name, title });
    }
    return result;
  });
  operations.offer(updateHandoffTool);
  launcher.guard((call, { desk }) => judgeWrite(office.folder, desk, call));
}

async function judgeWrite(
  folder: string,
  desk: Desk,
  { tool, input, cwd }: ToolCall,
): Promise<Verdict | undefined> {
  if ((tool !== 'Write' && tool !== 'Edit') || typeof input.file_path !== 'string')
    return undefined;
  const file = realPath(path.resolve(cwd, input.file_path));
  if (!ownFilesOf(folder, desk).includes(file)) return undefined;
  if (isUnsaved(file)) {
    const reason =
      'The user is typing in this file. Use update_handoff, which waits until they save.';
    return { decision: 'deny', reason };
  }
  const before = (readHandoff(file) ?? '').replaceAll('\r\n', '\n');
  const after =
    tool === 'Write'
      ? String(input.content)
      : before.split(String(input.old_string)).join(String(input.new_string));
  if (weakenedRules(readingOf(before), after).length === 0) return { decision: 'allow' };
  // Taking a prohibition away is the user's to decide, and they are asked only once.
  await new Deposit(file).release(before, after);
  return { decision: 'ask' };
}
