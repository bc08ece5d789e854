import { CommanderError } from 'commander';
import { InputError, messageOf } from '../base/errors';
import { sections } from './features';
import { Program, type Shell } from './program';
import { printable } from './print';
import { explainMisuse } from './usage';

const closingHelp = `
To begin: desks init, desks trust, then desks ask chief "What can this team do?"
"desks COMMAND --help" tells more of each command.
Exit codes: 0 done, 1 the answer is no, 2 bad usage or input.`;

/** Runs one command line, and leaves its exit code in `shell`. */
export async function runCli(args: string[], shell: Shell): Promise<void> {
  const program = new Program('desks', shell)
    .description('Run a standing team of named Claude Code agents.')
    .version(DESKS_VERSION)
    .option('-C, --folder <dir>', 'work on this folder instead of the current one')
    .option('--json', 'print one JSON value')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => shell.stdout.write(text),
      writeErr: (text) => shell.stderr.write(text),
      outputError: () => undefined,
    })
    .addHelpText('after', closingHelp)
    .exitOverride();
  try {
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

async function addCommands(program: Program, args: string[]): Promise<void> {
  const typed = args.find(
    (arg, at) => !arg.startsWith('-') && !/^(-C|--folder)$/.test(args[at - 1] ?? ''),
  );
  const wanted = Object.values(sections)
    .flat()
    .find(({ commands }) => typed !== undefined && commands.includes(typed));
  for (const [heading, groups] of Object.entries(sections)) {
    program.commandsGroup(heading);
    for (const group of groups) {
      if (!wanted || group === wanted) (await group.load()).register(program);
    }
  }
  program.commandsGroup('Help:').helpCommand(true);
  explainMisuse(program);
}

export function complain(message: string, { stderr }: Shell): void {
  stderr.write(`desks: ${printable(message)}\n`);
}
