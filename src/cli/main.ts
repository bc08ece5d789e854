import { Command, CommanderError } from 'commander';
import { onDamage } from '../files/damage';
import { InputError, messageOf } from '../files/errors';
import { loadLanguage } from '../files/language';
import { printable } from './print';

interface Group {
  commands: string[];
  load(): Promise<{ register(program: Command): void }>;
}

/** Only the group of the command that was typed is loaded, which keeps each one quick. */
const groups: Group[] = [
  {
    commands: ['list', 'start', 'stop', 'fresh', 'up', 'down', 'guard'],
    load: () => import('./commands/desks'),
  },
  {
    commands: ['send', 'ask', 'exchanges', 'retry', 'verify'],
    load: () => import('./commands/exchanges'),
  },
  { commands: ['gate'], load: () => import('./commands/gate') },
  { commands: ['queue', 'decide', 'report'], load: () => import('./commands/queue') },
  { commands: ['handoff'], load: () => import('./commands/handoff') },
  { commands: ['audit', 'approvals'], load: () => import('./commands/audit') },
  { commands: ['cost'], load: () => import('./commands/cost') },
  { commands: ['delegate', 'delegations', 'review'], load: () => import('./commands/delegation') },
  {
    commands: ['init', 'new', 'override', 'route', 'ask-many'],
    load: () => import('./commands/org'),
  },
  { commands: ['lint'], load: () => import('./commands/lint') },
  { commands: ['run', 'jobs', 'service', 'webhook'], load: () => import('./commands/job') },
  { commands: ['search', 'archive'], load: () => import('./commands/archive') },
  {
    commands: ['mcp', 'connect', 'disconnect', 'diagnose', 'hook'],
    load: () => import('./commands/session'),
  },
  { commands: ['doctor', 'trust'], load: () => import('./commands/setup') },
];

const program = new Command('desks')
  .description('Run a standing team of named Claude Code agents.')
  .version(DESKS_VERSION)
  .option('-C, --folder <dir>', 'work on this folder instead of the current one')
  .option('--json', 'print one JSON value')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', '\nExit codes: 0 done, 1 the answer is no, 2 bad usage or input.')
  .exitOverride();

async function main(args: string[]): Promise<void> {
  loadLanguage();
  onDamage((message) => process.stderr.write(`desks: ${printable(message)}\n`));
  const typed = args.find(
    (arg, at) => !arg.startsWith('-') && !/^(-C|--folder)$/.test(args[at - 1] ?? ''),
  );
  const wanted = groups.filter(({ commands }) => typed !== undefined && commands.includes(typed));
  for (const group of wanted.length > 0 ? wanted : groups) (await group.load()).register(program);
  await program.parseAsync(args, { from: 'user' });
}

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit());

main(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const message = messageOf(error);
    process.stderr.write(`desks: ${printable(message)}\n`);
    if (program.opts().json) process.stdout.write(`${JSON.stringify({ error: message })}\n`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
});
