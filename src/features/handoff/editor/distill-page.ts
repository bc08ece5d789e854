import path from 'node:path';
import { l10n, ProgressLocation, window } from 'vscode';
import { shownPath } from '../../../base/paths';
import { archivesOf } from '../archive';
import type { Plan } from '../compose';
import { draftOf, planFor, type Draft, type Previewed } from '../distill';
import { PendingPlan } from '../pending-plan';
import { flipped, reviewOf } from '../review';
import { budgetOf, readHandoff } from '../size';
import { canUndo } from '../undo';
import { distillHandoff, proposePlan, undoHandoff } from '../operations';
import { dirtyDocument, showFile } from '../../../editor/documents';
import type { Panel, Presenter } from '../../../editor/pages/panel';
import { setting } from '../../../editor/settings';
import type { distillPage, DistillState } from './contract';

interface Proposal {
  draft: Draft;
  plan: Plan;
  plannedBy: DistillState['plannedBy'];
}

export function presentDistillation(
  panel: Panel<typeof distillPage>,
): Presenter<typeof distillPage> {
  const { folder } = panel;
  const { file } = panel.params;
  const name = shownPath(folder.path, file);
  const pending = new PendingPlan(file);
  let chosen = pending.read();
  let shown: Proposal | undefined;
  let applied: DistillState['applied'];
  let claude: Omit<DistillState['claude'], 'capUsd'> = {
    isWorking: false,
    costUsd: chosen?.costUsd,
  };

  /** Follows the file. Choices that the user or Claude made hold for the blocks that are unchanged. */
  const current = (): Proposal => {
    const text = dirtyDocument(file)?.getText() ?? readHandoff(file);
    const budget = budgetOf(folder.path);
    if (shown && shown.draft.reading.text === text && shown.draft.index.budget === budget)
      return shown;
    const draft = draftOf(file, budget, text);
    shown = { draft, plan: planFor(draft, chosen), plannedBy: chosen?.plannedBy ?? 'rule' };
    return shown;
  };
  const show = (
    next: (Proposal & { plannedBy: 'claude' | 'user' }) | undefined,
    justApplied?: DistillState['applied'],
  ): void => {
    [shown, applied] = [next, justApplied];
    chosen = next && { ...previewOf(next), plannedBy: next.plannedBy, costUsd: claude.costUsd };
    panel.refresh();
    pending.write(chosen);
  };
  const capUsd = (): number => setting('desks.handoff.claudeCapUsd');
  panel.keep(folder.watchFiles([file], () => panel.refresh()));

  return {
    title: l10n.t('Distill {0}', path.join(path.basename(path.dirname(file)), path.basename(file))),
    state() {
      const { draft, plan, plannedBy } = current();
      const about = { name, plannedBy, applied, canUndo: canUndo(file) };
      return { ...reviewOf(draft, plan), ...about, claude: { ...claude, capUsd: capUsd() } };
    },
    requests: {
      flip({ id, fate }) {
        const { draft, plan } = shown ?? current();
        show({ draft, plan: flipped(draft.reading, plan, id, fate), plannedBy: 'user' });
      },
      reset: () => show(undefined),
      reveal: ({ line }) => showFile(file, line),
      openArchive: () => showFile(archivesOf(file)[0] ?? file),
      async askClaude() {
        if (claude.isWorking) return;
        const { draft } = current();
        const input = {
          file,
          text: draft.reading.text,
          budget: draft.index.budget,
          capUsd: capUsd(),
        };
        claude = { isWorking: true };
        panel.refresh();
        try {
          const progress = {
            location: ProgressLocation.Window,
            title: l10n.t('Claude is planning…'),
          };
          const { plan, costUsd } = await window.withProgress(progress, () =>
            folder.call(proposePlan, input),
          );
          claude.costUsd = costUsd;
          show({ draft, plan, plannedBy: 'claude' });
        } finally {
          claude.isWorking = false;
          panel.refresh();
        }
      },
      async apply() {
        const previewed = previewOf(shown ?? current());
        await dirtyDocument(file)?.save();
        const { before, after, archive } = await folder.call(distillHandoff, {
          target: file,
          previewed,
        });
        show(undefined, archive ? { before, after, archive } : undefined);
      },
      async undo() {
        await dirtyDocument(file)?.save();
        await folder.call(undoHandoff, { target: file });
        show(undefined);
      },
    },
  };
}

function previewOf({ draft, plan }: Proposal): Previewed {
  return { text: draft.reading.text, plan };
}
