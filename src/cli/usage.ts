import { t } from '@vscode/l10n';
import type { Command, CommanderError } from 'commander';
import { InputError } from '../base/errors';

/** Has bad usage of `command`, and of those below it, raise an error that says what to do. */
export function explainMisuse(command: Command, typed = command.name()): void {
  command.exitOverride((error) => {
    if (error.exitCode === 0) throw error;
    throw new InputError(`${causeOf(error)}\n${t('See "{0} --help".', typed)}`);
  });
  // Commander would take a mistyped subcommand for an argument of the default one.
  command.hook('preSubcommand', (_group, chosen) => {
    const [word] = command.args;
    const takesWords = chosen.registeredArguments.length > 0;
    if (word === undefined && takesWords) command.help({ error: true });
    if (word === undefined || takesWords || word === chosen.name() || word.startsWith('-')) return;
    const names = command
      .createHelp()
      .visibleCommands(command)
      .map((one) => one.name());
    throw new InputError(
      t('"{0}" has no command "{1}". It has: {2}.', typed, word, names.join(', ')),
    );
  });
  for (const below of command.commands) explainMisuse(below, `${typed} ${below.name()}`);
}

function causeOf({ code, message }: CommanderError): string {
  const cause = message.replace(/^error: /, '');
  if (code === 'commander.help') return t('Name one of these commands.');
  if (code === 'commander.excessArguments' && !cause.includes('Expected 0')) {
    return t('{0} Put a text of several words in quotes.', cause);
  }
  if (code === 'commander.unknownOption' && /'-.*\s.*'/s.test(cause)) {
    return t('{0}. Put -- before a text that begins with a dash.', cause);
  }
  return cause;
}
