import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { lint } from '../operations/lint';
import { action } from '../../../cli/invocation';
import { asShortRun } from '../../../cli/short-run';

export function register(program: Command): void {
  program
    .command('lint')
    .description(t('check the definitions and the team as a whole; exits with 1 on an error'))
    .option('--strict', t('exit with 1 on a warning too'))
    .action(
      action(async (cli, { strict = false }: { strict?: boolean }) => {
        const findings = await asShortRun(() => cli.perform(lint, {}));
        const count = (wanted: string): number =>
          findings.filter(({ severity }) => severity === wanted).length;
        cli.print(findings, () => {
          const lines = findings.map(
            ({ file, line, column, severity, message, rule }) =>
              `${file}:${line}:${column}: ${severity}: ${message} [${rule}]`,
          );
          const sum = t(
            'Errors: {0}. Warnings: {1}. Notes: {2}.',
            count('error'),
            count('warning'),
            count('info'),
          );
          return lines.length > 0 ? [...lines, sum].join('\n') : t('No problems found.');
        });
        if (count('error') > 0 || (strict && count('warning') > 0)) cli.answerNo();
      }),
    );
}
