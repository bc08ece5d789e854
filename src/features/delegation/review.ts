import path from 'node:path';
import { t } from '@vscode/l10n';

/** The ready request for a review by someone who has not seen the work being made. */
export function freshEyesReview(
  files: readonly string[],
  focus?: string,
): { title: string; task: string } {
  const names = files.map((file) => path.basename(file)).join(', ');
  const task = `Review the files listed below with fresh eyes. You have not seen how they came about, and that is the point: judge only what is there. Do not change them.

Look from four angles:

1. **Blind spots.** What did the author take for granted, or leave out?
2. **Error cases.** What happens when an input, a step or a person does not behave as expected?
3. **Fit with existing conventions.** Where do they depart from how things are done in the files around them?
4. **The receiver's side.** As the one who has to read, use or act on this, what feels wrong?

Begin with a one-line verdict. Then split your findings into **Blockers** (must be fixed first) and **Suggestions**. For each, give the file and line, the angle, and what you would change. Write "None" under a heading that has none. Write in the language of the files.`;
  return {
    title: t('Fresh-eyes review of {0}', names),
    task: focus?.trim() ? `${task}\n\nThe requester adds: ${focus.trim()}` : task,
  };
}
