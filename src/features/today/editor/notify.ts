import { l10n } from 'vscode';
import type { Need } from '../../../core/needs/need';
import { answerNeed, needsTopic } from '../../../core/needs/operations';
import type { Editor } from '../../../editor/editor';
import { showFailure, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { headingOf } from '../wording';
import { quickChoice, withoutRepeats } from './summary';
import { Toasts } from './toasts';

type Show = (folder: Folder, need: Need) => void;

/** A notification for each new need that the user does not have before them. */
export function addNotifications(editor: Editor, show: Show): void {
  const toasts = new Toasts();
  editor.perFolder((folder) => {
    const known = new Set(folder.needs.map(({ id }) => id));
    folder.office.watch(needsTopic, (needs = []) => {
      toasts.hideIfStale();
      const due = withoutRepeats(needs);
      const unseen = due.filter(
        ({ id, desk }) =>
          !known.has(id) &&
          !editor.pages.isVisible('today', folder, {}) &&
          !editor.pages.isVisible('conversation', folder, { desk }),
      );
      for (const { id } of due) known.add(id);
      notify(toasts, folder, unseen, show).catch(showFailure);
    });
  });
}

async function notify(
  toasts: Toasts,
  folder: Folder,
  needs: readonly Need[],
  show: Show,
): Promise<void> {
  const [need] = needs;
  if (!need) return;
  const isAlone = needs.length === 1;
  const message = isAlone
    ? [headingOf(need), need.action?.slice(0, 200)].filter(Boolean).join(' — ')
    : l10n.t('{0} waiting for you', needs.length);
  const choice = isAlone ? quickChoice(need) : undefined;
  const review = l10n.t('Review');
  const buttons = choice ? [review, choice.label] : [review];
  const isOpen = ({ id }: Need): boolean => folder.needs.some((open) => open.id === id);
  const chosen = await toasts.show(withoutLinks(message), buttons, () => !needs.some(isOpen));
  if (chosen === undefined) return;
  // The notification centre keeps it, so its need may have been answered elsewhere by now.
  if (choice && isOpen(need) && chosen !== review) {
    await folder.call(answerNeed, { id: need.id, choice: choice.id });
  } else {
    show(folder, need);
  }
}
