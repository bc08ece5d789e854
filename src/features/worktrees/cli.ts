import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { action } from '../../cli/invocation';
import { table } from '../../cli/print';
import { discardWorktree, listWorktrees, mergeWorktree, type WorktreeRow } from './operations';
import { stateLabel } from './wording';

export function register(program: Command): void {
  const worktrees = program
    .command('worktrees')
    .description(t('list, merge or discard the git worktrees in which tickets are done'));

  worktrees
    .command('list', { isDefault: true })
    .description(t('list the tickets that have a worktree'))
    .action(
      action(async (cli) => {
        cli.print(await cli.perform(listWorktrees, {}), describe);
      }),
    );

  worktrees
    .command('merge')
    .description(t('merge the work of a ticket that is finished, closed or gone'))
    .argument('<ticket>', t('its id'))
    .option('--commit-edits', t('first commit your own edits that are in its way'))
    .action(
      action(async (cli, ticket: string, { commitEdits }: { commitEdits?: boolean }) => {
        const merged = await cli.call(mergeWorktree, { ticket, commitsEdits: commitEdits });
        cli.print(merged, ({ text }) => text);
        if (!merged.isMerged) cli.answerNo();
      }),
    );

  worktrees
    .command('discard')
    .description(t("remove a ticket's worktree and branch, with the work that was not merged"))
    .argument('<ticket>', t('its id'))
    .action(
      action(async (cli, ticket: string) => {
        await cli.call(discardWorktree, { ticket });
        cli.print({ ticket }, () => t('The worktree of {0} is removed.', ticket));
      }),
    );
}

function describe(rows: WorktreeRow[]): string {
  if (rows.length === 0) return t('No ticket has a worktree.');
  return table(
    rows.map(({ ticket, desk, state, path, reason = '' }) => [
      ticket,
      desk,
      stateLabel(state),
      path,
      reason,
    ]),
  );
}
