import { t } from '@vscode/l10n';
import type { Worktree } from './worktree';

export function stateLabel(state: Worktree['state']): string {
  return { working: t('In progress'), waiting: t('Waits to be merged'), unmerged: t('Not merged') }[
    state
  ];
}
