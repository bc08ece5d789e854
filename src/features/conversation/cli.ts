import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { Refusal } from '../../base/errors';
import { action, type Invocation } from '../../cli/invocation';
import { requireDesk } from '../../core/team/names';
import { loadTeam, type Desk } from '../../core/team/team';
import { editDesk } from '../org';
import { contextOf, type Context } from './context';
import { compact } from './operations';

export function register(program: Command): void {
  program
    .command('model <desk> [model]')
    .description(t("show a desk's model and how full its context is, or change the model"))
    .addHelpText(
      'after',
      `\n${t('A model is a name such as opus, sonnet or haiku, a full id, or "default".')}`,
    )
    .action(
      action(async (cli, desk: string, model: string | undefined) => {
        if (model !== undefined)
          await cli.perform(editDesk, {
            desk,
            changes: { model: model === 'default' ? null : model },
          });
        showContext(cli, desk);
      }),
    );

  program
    .command('compact <desk>')
    .description(t('summarise your conversation with a desk, to make room in its context'))
    .action(
      action(async (cli, desk: string) => {
        const outcome = await cli.call(compact, { desk: deskOf(cli, desk).name });
        if (!outcome.ok) throw new Refusal(outcome.reason);
        if (outcome.text) cli.remark(outcome.text);
        showContext(cli, desk);
      }),
    );
}

function deskOf(cli: Invocation, name: string): Desk {
  return requireDesk(loadTeam(cli.folder), name);
}

function showContext(cli: Invocation, name: string): void {
  const desk = deskOf(cli, name);
  const context = contextOf(cli.folder, desk);
  cli.print({ name: desk.name, ...context }, () => describe(context));
}

function describe({ chosen, model, fill }: Context): string {
  const usual = model ? t('Default model ({0})', model) : t('Default model');
  return [chosen ?? usual, fill && t('Context {0}% full', fill.percent)].filter(Boolean).join('\n');
}
