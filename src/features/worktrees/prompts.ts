/* What models read about worktrees. */

const maxNamed = 50;

export function worktreeNote(branch: string, teamFolder: string): string {
  return `You work in a git worktree of your own, on the branch ${branch}. It has what is committed in ${teamFolder}, so install any dependencies that you need. Leave committing and merging to finish_ticket.`;
}

export function conflictText(names: readonly string[]): string {
  return `The team's newer commits were merged into your worktree, and these files conflict. Keep what both sides intend, and remove the conflict markers. A file that has none is taken as you leave it.\n${listed(names)}`;
}

export function commitFailedText(complaint: string): string {
  return `Git refused your work. Mend the cause; if it is the commit message, commit the work yourself.\n${complaint}`;
}

export const unfinishedRebaseText =
  'A rebase, cherry-pick or revert is unfinished in your worktree. Finish it or abort it.';

export function outsideText(file: string, copy: string): string {
  return `${file} is in the team's folder, and this ticket is done in a worktree. Write ${copy} instead. It is merged when you finish.`;
}

export function staleCopyText(file: string, original: string): string {
  return `${file} is only a copy. The queue and the handoffs stay in the team's folder: use the tools of Desks, or ${original}.`;
}

function listed(names: readonly string[]): string {
  const more = names.length > maxNamed ? [`and ${names.length - maxNamed} more`] : [];
  return [...names.slice(0, maxNamed), ...more].join('\n');
}
