import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { credentialOf } from '../../agents/claude/credential';
import { action } from '../../cli/invocation';
import { table } from '../../cli/print';
import { describeCredential } from '../../core/agent/credential';
import { deskStatuses } from '../../core/desk/operations';
import { trust } from '../../core/team/operations';
import type { Trust } from '../../core/team/trust';
import { doctor, type Diagnosis } from './operations';

type TrustFlags = Partial<Record<'edits' | 'autonomous' | 'revoke', boolean>>;

export function register(program: Command): void {
  program
    .command('doctor')
    .description(t('show which Claude Code is installed, and which really runs'))
    .action(
      action(async (cli) => {
        const desks = await cli.callIfOpen(deskStatuses, {});
        const diagnosis = await cli.perform(doctor, { desks });
        cli.print(diagnosis, describeDiagnosis);
        if (!diagnosis.selected) cli.answerNo();
      }),
    );

  program
    .command('trust')
    .description(
      t("let this folder's CLAUDE.md, hooks, MCP servers and permissions apply to its desks"),
    )
    .option('--edits', t('also let desks edit inside the folder without asking'))
    .option('--autonomous', t('also let edits, sandboxed commands and reading the web go ahead'))
    .option('--revoke', t('go back to your own settings only'))
    .action(
      action(async (cli, { edits = false, autonomous = false, revoke = false }: TrustFlags) => {
        const chosen = await cli.perform(trust, { trusted: !revoke, edits, autonomous });
        cli.print(chosen, describeTrust);
      }),
    );
}

function describeDiagnosis({ selected, installs, running, findings }: Diagnosis): string {
  const sources = { setting: 'setting', extension: 'official extension', path: 'PATH' };
  const found = installs.map(({ source, version, path }) => [
    `  ${sources[source]}`,
    version ?? '?',
    path,
  ]);
  const live = running.map(({ name, version, kind, pid }) => [
    `  ${name}`,
    version ?? '?',
    `${kind}, process ${pid}`,
  ]);
  return [
    selected && t('Desks use Claude Code {0}: {1}', selected.version, selected.path),
    t('Installed:'),
    table(found) || `  ${t('none')}`,
    t('Running in this folder:'),
    table(live) || `  ${t('none')}`,
    ...findings.map(({ severity, message }) => `${severity}: ${message}`),
  ]
    .filter(Boolean)
    .join('\n');
}

function describeTrust({ trusted, edits, autonomous }: Trust): string {
  if (!trusted) return t('This folder is not trusted: its desks run with your own settings only.');
  const payer = describeCredential(credentialOf(process.env));
  if (autonomous) {
    return t(
      'The team works on its own: edits, sandboxed commands and reading the web go ahead, and only the gate asks. Its work is paid for by {0}.',
      payer,
    );
  }
  return edits
    ? t(
        'This folder is trusted. Desks edit inside it without asking. Their work is paid for by {0}.',
        payer,
      )
    : t(
        'This folder is trusted. Desks ask before they edit (see --edits). Their work is paid for by {0}.',
        payer,
      );
}
