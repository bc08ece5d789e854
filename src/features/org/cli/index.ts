import { t } from '@vscode/l10n';
import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { userLanguage } from '../../../core/preferences';
import { init, newDesk, overrideDesk } from '../operations/define';
import { route } from '../operations/route';
import { abilities, splitList, type Ability } from '../draft';
import { templateNames, type TemplateName } from '../templates/teams';
import { languages } from '../templates/wording';
import { action, textOrStdin, type Invocation } from '../../../cli/invocation';
import { table } from '../../../cli/print';

interface NewOptions {
  about: string[];
  can?: Ability[];
  reportsTo?: string;
  project?: string;
  despiteOverlap?: boolean;
  language?: string;
}

const maxRanked = 10;

export function register(program: Command): void {
  program
    .command('init')
    .description(t('write a first team to .claude/agents; what exists is kept'))
    .addArgument(
      new Argument(
        '[template]',
        t('flat: desks ask each other; org: leads, members and shared desks'),
      )
        .choices(templateNames)
        .default('flat'),
    )
    .addOption(languageOption())
    .action(action(writeTemplate));

  program
    .command('new <name>')
    .description(t('write the definition of a new desk'))
    .requiredOption('--about <words>', t('the words that it is called by, with commas'), someWords)
    .option(
      '--can <abilities>',
      t('any of {0} (default: read)', abilities.join(', ')),
      someAbilities,
    )
    .option('--reports-to <desk>', t('its lead (default: the chief)'))
    .option('--project <name>', t('define it in this project'))
    .option('--despite-overlap', t('write it even if another desk has those words or its folder'))
    .addOption(languageOption())
    .action(
      action(async (cli, name: string, { about, can, language, ...rest }: NewOptions) => {
        const desk = {
          name,
          topics: about,
          abilities: can,
          language: language ?? locale(),
          ...rest,
        };
        cli.print(await cli.perform(newDesk, desk), ({ file }) => t('Wrote {0}', file));
      }),
    );

  program
    .command('override <desk> [project]')
    .description(t('copy a desk into a project, or an inherited desk into this folder'))
    .action(
      action(async (cli, desk: string, project: string | undefined) => {
        const copy = await cli.perform(overrideDesk, { desk, project });
        cli.print(copy, ({ name, file }) => t('Wrote {0}, which is the desk {1}.', file, name));
      }),
    );

  program
    .command('route <text>')
    .description(t('estimate from its words which desk a request is for; sends nothing'))
    .action(action(rankDesks));
}

function someWords(text: string): string[] {
  const words = splitList(text);
  if (words.length === 0) throw new InvalidArgumentError(t('It is empty.'));
  return words;
}

function someAbilities(text: string): string[] {
  const words = splitList(text.toLowerCase());
  if (words.every((word) => abilities.some((ability) => ability === word))) return words;
  throw new InvalidArgumentError(t('Use one of: {0}.', abilities.join(', ')));
}

function languageOption(): Option {
  return new Option('--language <code>', t("what to write in (default: the system's)")).choices(
    languages,
  );
}

function locale(): string {
  return userLanguage() || Intl.DateTimeFormat().resolvedOptions().locale;
}

async function writeTemplate(
  cli: Invocation,
  template: TemplateName,
  { language = locale() }: { language?: string },
): Promise<void> {
  cli.print(await cli.perform(init, { template, language }), ({ created, kept }) =>
    [
      ...created.map((file) => t('Wrote {0}', file)),
      ...kept.map((file) => t('Kept {0}', file)),
    ].join('\n'),
  );
}

async function rankDesks(cli: Invocation, text: string): Promise<void> {
  cli.print(await cli.perform(route, { text: await textOrStdin(text) }), (matches) => {
    const rows = matches
      .slice(0, maxRanked)
      .map(({ name, score, words }) => [name, score.toFixed(2), words.join(', ')]);
    const ranking = table(rows) || t("No desk's description has any of these words.");
    return `${ranking}\n${t('This is an estimate from words. The model makes the real choice.')}`;
  });
}
