import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { shownPath } from '../../base/paths';
import { action, type Invocation } from '../../cli/invocation';
import { oneLine, table } from '../../cli/print';
import { describeCredential } from '../../core/agent/credential';
import * as desks from '../../core/desk/operations';
import { stateLabel } from '../../core/desk/state-label';
import type { DeskStatus } from '../../core/desk/status';
import { shutDown } from '../../core/office/client/shut-down';
import { requireDesk } from '../../core/team/names';
import { isNotes } from '../../core/team/definition';
import { loadTeam } from '../../core/team/team';
import { describeAgenda } from '../queue';
import { formerPathOf } from '../renames';

export function register(program: Command): void {
  program.command('list').description(t('list the desks and their states')).action(action(list));

  program
    .command('start <desk>')
    .description(t("start a desk's process; this makes no model call"))
    .action(
      action(async (cli, desk: string) => {
        cli.print(await cli.call(desks.startDesk, { desk: known(cli, desk) }), describe);
      }),
    );

  program
    .command('stop <desk>')
    .description(t("end a desk's process; what it was asked fails, and can be retried"))
    .action(
      action(async (cli, desk: string) => {
        const status = await cli.callIfOpen(desks.stopDesk, { desk });
        cli.print(status ?? asleep(known(cli, desk)), describe);
      }),
    );

  program
    .command('fresh <desk>')
    .description(t("drop a desk's conversation; its handoff stays"))
    .action(
      action(async (cli, desk: string) => {
        await cli.call(desks.freshStart, { desk: known(cli, desk) });
        cli.print({ name: desk }, () => t('{0} will begin a new conversation.', desk));
      }),
    );

  program
    .command('up')
    .description(t('start the team: keep the office up, and wake desks as work comes'))
    .action(
      action(async (cli) => {
        offerRecords(cli);
        const agenda = describeAgenda(cli.folder);
        const office = await cli.call(desks.startTeam, {});
        if (agenda && !cli.isJson) cli.remark(agenda);
        cli.print(office, () =>
          t('The team is started. Paid for by {0}.', describeCredential(office.credential)),
        );
      }),
    );

  program.command('down').description(t('stop every desk and the office')).action(action(down));
}

async function list(cli: Invocation): Promise<void> {
  offerRecords(cli);
  const team = loadTeam(cli.folder);
  const statuses = (await cli.callIfOpen(desks.deskStatuses, {})) ?? [];
  const rows = team.desks.map(({ name, description, file }) => ({
    ...(statuses.find((status) => status.name === name) ?? asleep(name)),
    description,
    file: shownPath(cli.folder, file),
  }));
  cli.print(rows, () => {
    if (rows.length === 0) return t('There are no desks here. "desks init" makes a first team.');
    return table(
      rows.map((row) => [row.name, stateLabel(row.state), oneLine(row.detail ?? row.description)]),
    );
  });
  for (const entry of team.files) {
    const file = shownPath(cli.folder, entry.file);
    if (entry.status === 'skipped' && !isNotes(entry.text)) {
      cli.remark(
        t(
          '{0}:{1}: not loaded by Claude Code. {2}',
          file,
          entry.problem.line,
          entry.problem.message,
        ),
      );
    } else if (entry.status === 'duplicate') {
      cli.remark(
        t('{0}: not in force. {1} has the same name.', file, shownPath(cli.folder, entry.winner)),
      );
    }
  }
}

async function down(cli: Invocation): Promise<void> {
  await shutDown(cli.folder, cli.caller);
  cli.print({ ok: true }, () => t('The office is closed.'));
}

function offerRecords(cli: Invocation): void {
  const former = cli.caller.kind === 'user' && formerPathOf(cli.folder);
  if (!former) return;
  cli.remark(t('This folder was {0}. "desks bring-records" brings its records here.', former));
}

/** Checked here, so that a slip of the keyboard starts no office. */
function known(cli: Invocation, desk: string): string {
  return requireDesk(loadTeam(cli.folder), desk).name;
}

function asleep(name: string): DeskStatus {
  return { name, state: 'asleep', queued: 0 };
}

function describe({ name, state, process }: DeskStatus): string {
  const line = `${name}: ${stateLabel(state)}.`;
  if (!process?.credential) return line;
  return `${line} ${t('Paid for by {0}', describeCredential(process.credential))}`;
}
