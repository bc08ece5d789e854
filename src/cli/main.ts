import { Command, CommanderError } from 'commander';
import { onDamage } from '../base/damage';
import { hasCode, InputError, messageOf } from '../base/errors';
import { printable } from './print';
import { explainMisuse } from './usage';

interface Group {
  commands: string[];
  load(): Promise<{ register(program: Command): void }>;
}

/** Under their headings in the help. Only the group that was typed is loaded, which keeps it quick. */
const sections: Record<string, Group[]> = {
  'Making a team:': [
    { commands: ['init', 'new', 'override', 'route'], load: () => import('../features/org/cli') },
    { commands: ['lint'], load: () => import('../features/org/cli/lint') },
    { commands: ['doctor', 'trust'], load: () => import('../features/versions/cli') },
  ],
  'Running it:': [
    {
      commands: ['list', 'start', 'stop', 'fresh', 'up', 'down', 'guard'],
      load: () => import('../features/desks/cli'),
    },
  ],
  'Asking desks:': [
    {
      commands: ['send', 'ask', 'ask-many', 'exchanges', 'retry', 'verify'],
      load: () => import('../features/exchanges/cli'),
    },
  ],
  'Work and memory:': [
    { commands: ['queue', 'decide', 'report'], load: () => import('../features/queue/cli') },
    { commands: ['handoff'], load: () => import('../features/handoff/cli') },
    { commands: ['search', 'archive'], load: () => import('../features/archive/cli') },
  ],
  'Approvals and cost:': [
    { commands: ['gate'], load: () => import('../features/gate/cli') },
    { commands: ['audit', 'approvals'], load: () => import('../features/gate/cli/audit') },
    { commands: ['cost'], load: () => import('../features/cost/cli') },
  ],
  'Unattended work:': [
    { commands: ['run', 'jobs', 'service', 'webhook'], load: () => import('../features/job/cli') },
  ],
  'Beyond the team:': [
    {
      commands: ['delegate', 'delegations', 'review'],
      load: () => import('../features/delegation/cli'),
    },
    {
      commands: ['mcp', 'connect', 'disconnect', 'diagnose', 'hook'],
      load: () => import('../features/session/cli'),
    },
  ],
};

const closingHelp = `
To begin: desks init, desks trust, then desks ask chief "What can this team do?"
"desks COMMAND --help" tells more of each command.
Exit codes: 0 done, 1 the answer is no, 2 bad usage or input.`;

const program = new Command('desks')
  .description('Run a standing team of named Claude Code agents.')
  .version(DESKS_VERSION)
  .option('-C, --folder <dir>', 'work on this folder instead of the current one')
  .option('--json', 'print one JSON value')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => undefined })
  .addHelpText('after', closingHelp)
  .exitOverride();

async function main(args: string[]): Promise<void> {
  onDamage(complain);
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
  await program.parseAsync(args, { from: 'user' });
}

function complain(message: string): void {
  process.stderr.write(`desks: ${printable(message)}\n`);
}

// A reader such as `head` may leave early. Output that is lost in any other way is a failure.
process.stderr.on('error', () => undefined);
process.stdout.on('error', (error) => {
  if (hasCode(error, 'EPIPE')) process.exit();
  complain(`stdout: ${messageOf(error)}`);
  process.exit(1);
});

main(process.argv.slice(2)).catch((error: unknown) => {
  // Commander has printed the help or the version.
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const message = messageOf(error);
  complain(message);
  if (program.opts().json) process.stdout.write(`${JSON.stringify({ error: message })}\n`);
  process.exitCode = error instanceof InputError ? 2 : 1;
});
