import type { Office } from '../../core/office/office';
import { WorktreePaths } from '../../core/team/worktree-paths';
import { changesIn, filesOf } from '../changes';
import { type AuditLog, type AuditRecord, actionText } from '../gate';

/** Notes the files of each change, since an audit looks further back than changes are kept. */
export function recordFiles(office: Office, log: AuditLog): void {
  const { tracker } = changesIn(office);
  const worktrees = new WorktreePaths(office.folder);
  tracker.on('grown', ({ desk, undoes }, steps) => {
    if (undoes) return;
    const likely = new Set(
      steps.flatMap(({ path, isLikely }) => (isLikely ? path.normalize() : [])),
    );
    try {
      for (const changed of filesOf(steps.map((step) => ({ ...step, isUndone: false })))) {
        const { path: file, change, uncertain: isUncertain } = changed;
        // Work in a worktree counts when it is merged.
        if (worktrees.originalOf(file) !== file) continue;
        const owners = [...tracker.ownersOf(tracker.journal.fileOf(file))];
        const certainty = { isUncertain, ...(likely.has(file) && { isLikely: true }) };
        log.append({ at: Date.now(), desk, type: 'wrote', file, owners, change, ...certainty });
      }
    } catch (error) {
      // The change itself is on record, and the look that found it must not fail.
      console.error(error);
    }
  });
}

/** Notes the calls that the gate let through, and that a prompt or a permission rule then stopped. */
export function recordDenials({ guards, roster }: Office, log: AuditLog): void {
  /** By id, the calls of the turns under way. */
  const passed = new Map<string, { desk: string; tool: string; action: string }>();
  const deny = (id: string, by: Extract<AuditRecord, { by: unknown }>['by']): void => {
    const call = passed.get(id);
    if (!passed.delete(id) || !call) return;
    log.append({ ...call, at: Date.now(), type: 'denied', kinds: [], by, isAfterGate: true });
  };

  guards.add('record', (call, { desk }) => {
    if (roster.desk(desk.name).session) {
      passed.set(call.id, { desk: desk.name, tool: call.tool, action: actionText(call) });
    }
    return undefined;
  });
  const { prompt } = guards;
  guards.prompt = (request, ask) =>
    prompt(request, async () => {
      const permission = await ask();
      if (!permission.isAllowed) deny(request.id, request.signal.aborted ? 'nobody' : 'user');
      return permission;
    });
  roster.on('event', ({ name }, event) => {
    if (event.type === 'tool-result' && !event.isError) passed.delete(event.id);
    if (event.type !== 'turn-ended') return;
    for (const id of event.deniedCalls ?? []) deny(id, 'rule');
    for (const [id, { desk }] of passed) if (desk === name) passed.delete(id);
  });
}
