import { t } from '@vscode/l10n';
import { CommanderError, type Argument, type Option } from 'commander';
import { InputError, messageOf } from '../base/errors';
import { loadLanguage } from '../base/language';
import { userLanguage } from '../core/preferences';
import { sections } from './features';
import { Program, type Shell } from './program';
import { printable } from './print';
import { explainMisuse } from './usage';

/** Runs one command line, and leaves its exit code in `shell`. */
export async function runCli(args: string[], shell: Shell): Promise<void> {
  const program = new Program('desks', shell)
    .configureOutput({
      writeOut: (text) => shell.stdout.write(text),
      writeErr: (text) => shell.stderr.write(text),
      outputError: () => undefined,
    })
    .exitOverride();
  try {
    loadLanguage(userLanguage());
    describe(program);
    await addCommands(program, args);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    // Commander has printed the help or the version.
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const message = messageOf(error);
    complain(message, shell);
    if (program.opts().json) shell.stdout.write(`${JSON.stringify({ error: message })}\n`);
    shell.exitCode = error instanceof InputError ? 2 : 1;
  }
}

function describe(program: Program): void {
  const titles: Record<string, string> = {
    'Usage:': t('Usage:'),
    'Arguments:': t('Arguments:'),
    'Options:': t('Options:'),
    'Global Options:': t('Global Options:'),
    'Commands:': t('Commands:'),
  };
  const closing = [
    t('To begin: desks init, desks trust, then desks ask chief "What can this team do?"'),
    t('"desks COMMAND --help" tells more of each command.'),
    t('Exit codes: 0 done, 1 the answer is no, 2 bad usage or input.'),
  ];
  program
    .description(t('Run a standing team of named Claude Code agents.'))
    .version(DESKS_VERSION, undefined, t('output the version number'))
    .option('-C, --folder <dir>', t('work on this folder instead of the current one'))
    .option('--json', t('print one JSON value'))
    .helpOption(undefined, t('display help for command'))
    .configureHelp({
      showGlobalOptions: true,
      styleTitle: (title) => titles[title] ?? title,
      optionDescription: withValues,
      argumentDescription: withValues,
    })
    .addHelpText('after', `\n${closing.join('\n')}`);
}

/** Commander's own description would name the choices and the default in English. */
function withValues({ description, argChoices, defaultValue }: Option | Argument): string {
  const usual = String(defaultValue ?? '');
  const values = [
    argChoices && t('one of: {0}', argChoices.join(', ')),
    usual && t('default: {0}', usual),
  ].filter(Boolean);
  return values.length > 0 ? `${description} (${values.join('; ')})`.trim() : description;
}

async function addCommands(program: Program, args: string[]): Promise<void> {
  const typed = args.find(
    (arg, at) => !arg.startsWith('-') && !/^(-C|--folder)$/.test(args[at - 1] ?? ''),
  );
  const byHeading = sections();
  const wanted = Object.values(byHeading)
    .flat()
    .find(({ commands }) => typed !== undefined && commands.includes(typed));
  for (const [heading, groups] of Object.entries(byHeading)) {
    program.commandsGroup(heading);
    for (const group of groups) {
      if (!wanted || group === wanted) (await group.load()).register(program);
    }
  }
  program.commandsGroup(t('Help:')).helpCommand('help [command]', t('display help for command'));
  explainMisuse(program);
}

export function complain(message: string, { stderr }: Shell): void {
  stderr.write(`desks: ${printable(message)}\n`);
}
