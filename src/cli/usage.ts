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

/** Commander speaks English only, so its messages are said anew with the words that they quote. */
function causeOf({ code, message }: CommanderError): string {
  const [, said = '', similar] =
    /^(.*?)(?:\n\(Did you mean (?:one of )?(.*)\?\))?$/s.exec(message) ?? [];
  const [, quoted = ''] = /'(.*)'/s.exec(said) ?? [];
  const hint = similar === undefined ? '' : ` ${t('Did you mean {0}?', similar)}`;
  switch (code) {
    case 'commander.help':
      return t('Name one of these commands.');
    case 'commander.unknownCommand':
      return t('There is no command "{0}".', quoted) + hint;
    case 'commander.unknownOption':
      return /\s/.test(quoted)
        ? t('"{0}" is no option. Put -- before a text that begins with a dash.', quoted)
        : t('There is no option "{0}".', quoted) + hint;
    case 'commander.missingArgument':
    case 'commander.missingMandatoryOptionValue':
      return t('"{0}" is missing.', quoted);
    case 'commander.optionMissingArgument':
      return t('"{0}" needs a value.', quoted);
    case 'commander.excessArguments':
      return said.includes('Expected 0')
        ? t('This command takes no further words.')
        : t('There are too many words. Put a text of several words in quotes.');
    case 'commander.invalidArgument':
      return whyInvalid(said);
    default:
      return said.replace(/^error: /, '');
  }
}

function whyInvalid(said: string): string {
  const {
    value = '',
    why = said,
    option,
    argument,
  } = /^error: (?:option '(?<option>.*?)' argument|command-argument value) '(?<value>.*)' is invalid(?: for argument '(?<argument>.*?)')?\. (?<why>.*)$/s.exec(
    said,
  )?.groups ?? {};
  const [, choices] = /^Allowed choices are (.*)\.$/s.exec(why) ?? [];
  const advice = choices === undefined ? why : t('Use one of: {0}.', choices);
  return t('{0} cannot be "{1}". {2}', option ?? argument ?? '', value, advice);
}
