import { t } from '@vscode/l10n';
import { Option, type Command } from 'commander';
import { InputError } from '../../../base/errors';
import { action, positiveNumber, textOrStdin } from '../../../cli/invocation';
import { roles } from '../../../core/team/definition';
import { editDesk, removeDesk, renameDesk } from '../operations/define';
import type { Settings } from '../settings';

type EditOptions = Partial<Omit<Settings, 'tools' | 'dailyUsd'>> & {
  tools?: string;
  cap?: number | '';
};

export function register(program: Command): void {
  program
    .command('edit <desk>')
    .description(t('change some settings of a desk; "" takes one out'))
    .option('--description <text>', t('what the others are to send here'))
    .option('--instructions <text>', t('how it is to work; - reads standard input'))
    .addOption(new Option('--role <role>', t('Role')).choices([...roles, '']))
    .option('--reports-to <desk>', t('its lead (default: the chief)'))
    .option('--model <name>', t('Model'))
    .option('--tools <list>', t('all that it may use; "*" for every tool, "" for none'))
    .option('--writes <paths...>', t('Its own files'))
    .option('--secrets <names...>', t('Keys that only it gets'))
    .option('--cap <usd>', t('Daily cap (US$)'), (usd) => usd && positiveNumber(usd))
    .option('--worktree', t('do each ticket in a git worktree'))
    .option('--no-worktree', t('do tickets in the folder itself'))
    .action(
      action(async (cli, desk: string, options: EditOptions) => {
        if (Object.keys(options).length === 0) throw new InputError(t('Say what is to change.'));
        const edited = await cli.perform(editDesk, { desk, changes: await changesIn(options) });
        cli.print(edited, ({ file }) => t('Wrote {0}', file));
      }),
    );

  program
    .command('rename <desk> <name>')
    .description(t('rename a desk; its tickets, handoff, conversation, jobs and members follow'))
    .action(
      action(async (cli, desk: string, name: string) => {
        const renamed = await cli.call(renameDesk, { desk, name });
        cli.print(renamed, () => t('{0} is now {1}.', desk, renamed.name));
      }),
    );

  program
    .command('remove <desk>')
    .description(t('take a desk off the team; its definition is kept under another name'))
    .action(
      action(async (cli, desk: string) => {
        cli.print(await cli.call(removeDesk, { desk }), ({ kept }) => t('Kept {0}', kept));
      }),
    );
}

async function changesIn(options: EditOptions): Promise<Partial<Settings>> {
  const { instructions, tools, writes, secrets, cap, ...rest } = options;
  return {
    ...rest,
    instructions: instructions && (await textOrStdin(instructions)),
    tools: tools === undefined ? undefined : tools === '*' ? null : [tools].filter(Boolean),
    writes: writes?.filter(Boolean),
    secrets: secrets?.filter(Boolean),
    dailyUsd: cap === '' ? null : cap,
  };
}
