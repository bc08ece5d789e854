import { t } from '@vscode/l10n';
import { Option, type Command } from 'commander';
import { InputError } from '../../../base/errors';
import { action } from '../../../cli/invocation';
import { table } from '../../../cli/print';
import { ruleKind, type OwnRule } from '../config';
import { addRule, listRules, removeRule } from '../edit-rules';

export function register(program: Command): void {
  const rules = program.command('rules').description(t('make more actions wait at the gate'));

  rules
    .command('list', { isDefault: true })
    .description(t("list the team's own gate rules"))
    .action(
      action(async (cli) => {
        cli.print(await cli.perform(listRules, {}), (all) => tableOf(all) || t('None'));
      }),
    );

  rules
    .command('add [command]')
    .description(t('hold a command, or a tool; * stands for any text'))
    .option('--tool <name>', t('Tool'))
    .option('--name <text>', t('What the request calls it'))
    .addOption(new Option('--kind <kind>', t('Kind')).choices(ruleKind.options))
    .action(
      action(async (cli, command: string | undefined, rest: Partial<OwnRule>) => {
        cli.print(await cli.perform(addRule, { rule: { command, ...rest } }), () => t('Saved.'));
      }),
    );

  rules
    .command('remove <rule>')
    .description(t('take out the rules with this name, command or tool'))
    .action(
      action(async (cli, called: string) => {
        const found = (await cli.perform(listRules, {})).filter(({ name, command, tool }) =>
          [name, command, tool].includes(called),
        );
        if (found.length === 0) throw new InputError(t('There is no such rule.'));
        for (const rule of found) await cli.perform(removeRule, { rule });
        cli.print(found, () => t('Removed {0}.', called));
      }),
    );
}

function tableOf(rules: OwnRule[]): string {
  return table(
    rules.map(({ name = '', command = '', tool = '', kind }) => [kind, command, tool, name]),
  );
}
