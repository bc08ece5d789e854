import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { parseWith } from '../../../base/validate';
import { action } from '../../../cli/invocation';
import { table } from '../../../cli/print';
import type { Allowance } from '../allowances';
import { delegableKind } from '../approvals';
import { empowerGatekeeper, listAllowances, revokeAllowance } from '../operations';

export function register(program: Command): void {
  const approvals = program
    .command('approvals')
    .description(t('list and revoke what passes the gate without asking you'));

  approvals
    .command('list', { isDefault: true })
    .description(t('list the standing approvals'))
    .action(
      action(async (cli) => {
        const all = await cli.perform(listAllowances, {});
        cli.print(all, () => table(all.map(cellsOf)) || t('There are no standing approvals.'));
      }),
    );

  approvals
    .command('revoke <id>')
    .description(t('make an action wait at the gate again'))
    .action(
      action(async (cli, id: string) => {
        const revoked = await cli.perform(revokeAllowance, { id });
        cli.print(revoked, () => t('Revoked: {0}', table([cellsOf(revoked)])));
      }),
    );

  approvals
    .command('gatekeeper <kinds...>')
    .description(
      t('let the gatekeeper approve these kinds by itself: {0}', delegableKind.options.join(', ')),
    )
    .action(
      action(async (cli, named: string[]) => {
        const kinds = named.map((kind) => parseWith(delegableKind, kind, kind));
        const granted = await cli.perform(empowerGatekeeper, { kinds });
        cli.print(granted, () => t('{0} may approve: {1}', granted.desk, granted.kinds.join(', ')));
      }),
    );

  // Git runs this, through the script that the office puts on a desk's PATH.
  approvals.command('carry <url>', { hidden: true }).action(
    action(async (cli, url: string) => {
      const { carryPushes } = await import('./carry');
      await carryPushes(cli, url);
    }),
  );
}

function cellsOf({ id, desk, label, destination }: Allowance): string[] {
  return [id, desk, label, destination];
}
