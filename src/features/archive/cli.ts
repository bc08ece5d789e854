import { t } from '@vscode/l10n';
import { Option, type Command } from 'commander';
import type * as z from 'zod';
import { roles } from '../../agents/claude/passages';
import { localTimestamp } from '../../base/day';
import { InputError } from '../../base/errors';
import { action, positiveNumber, type Invocation } from '../../cli/invocation';
import { table } from '../../cli/print';
import { speakerOf, wholeText } from './hits';
import { keeps } from './settings';
import { sizeText } from './size';
import {
  archiveStatus,
  configureArchive,
  nameOf,
  purgeArchive,
  readHit,
  searchArchive,
  type ArchiveSize,
} from './operations';

type SearchOptions = Omit<z.input<typeof searchArchive.input>, 'text'>;

export function register(program: Command): void {
  program
    .command('search')
    .description(t('find the exact words of conversations, even compacted or deleted ones'))
    .argument('<text...>', t('words that must all occur; put a phrase in double quotes'))
    .option('--who <name>', t('a desk, a type of subagent, or "session" for your own sessions'))
    .addOption(new Option('--role <role>', t('only this kind of text')).choices(roles))
    .option('--since <time>', t('such as 2027-01-31, "2027-01-31 14:00", yesterday or 7d'))
    .option('--until <time>', t('a date counts as its whole day'))
    .option('--limit <count>', t('the most hits to give (default: 20)'), positiveNumber)
    .option('--everywhere', t('also search other projects in the archive'))
    .action(action(search));

  const archive = program
    .command('archive')
    .description(t('keep transcripts up to date; see, set or purge the archive'));
  archive
    .command('status', { isDefault: true })
    .description(t('take in what is new, and show the size and settings'))
    .action(action(status));
  archive
    .command('show')
    .description(t('print a hit whole, with the talk around it'))
    .argument('<id>', t('from desks search'))
    .option('--around <count>', t('passages on either side (default: 3)'), Number)
    .action(action(show));
  archive
    .command('set')
    .description(t('choose what is kept, and what desks may search'))
    .addOption(
      new Option('--keep <whose>', t('everywhere is every Claude Code project')).choices(keeps),
    )
    .addOption(
      new Option('--desks-search <what>', t('all adds your own sessions in this folder')).choices([
        'desks',
        'all',
      ]),
    )
    .action(action(configure));
  archive
    .command('purge')
    .description(t("delete this folder's copies for good; Claude Code's own transcripts stay"))
    .option('--everywhere', t("delete every project's copies"))
    .option('--yes', t('confirm it'))
    .action(action(purge));
}

async function search(cli: Invocation, words: string[], options: SearchOptions): Promise<void> {
  const found = await cli.perform(searchArchive, { ...options, text: words.join(' ') });
  if (found.length === 0 && !cli.isJson) cli.remark(t('Nothing found.'));
  cli.print(found, (hits) =>
    hits
      .map((hit) => {
        const head = [timeText(hit.at), nameOf(hit), speakerOf(hit), hit.id, hit.folder];
        return `${head.join('  ').trimEnd()}\n  ${hit.excerpt.replace(/\s+/g, ' ')}`;
      })
      .join('\n\n'),
  );
}

async function show(cli: Invocation, id: string, { around }: { around?: number }): Promise<void> {
  const context = await cli.perform(readHit, {
    id,
    around,
    everywhere: cli.caller.kind === 'user',
  });
  cli.print(context, ({ passages }) =>
    passages
      .map((passage) => {
        const head = [
          passage.id === id ? '>>' : '--',
          timeText(passage.at),
          speakerOf(passage),
          passage.id,
        ];
        return `${head.join('  ')}\n${wholeText(passage)}`;
      })
      .join('\n\n'),
  );
}

async function status(cli: Invocation): Promise<void> {
  const current = await cli.perform(archiveStatus, {});
  const amount = ({ conversations, bytes }: ArchiveSize): string =>
    t('Conversations kept: {0} ({1})', conversations, sizeText(bytes));
  cli.print(current, ({ folder, everywhere, keep, desksSeeSessions }) =>
    table([
      [t('This folder'), amount(folder)],
      [t('Every Claude Code project'), amount(everywhere)],
      ['--keep', keep],
      ['--desks-search', desksSeeSessions ? 'all' : 'desks'],
    ]),
  );
  for (const problem of current.problems) {
    cli.remark(t('A transcript could not be kept: {0}', problem));
    cli.answerNo();
  }
}

async function configure(
  cli: Invocation,
  { keep, desksSearch }: { keep?: (typeof keeps)[number]; desksSearch?: 'desks' | 'all' },
): Promise<void> {
  await cli.perform(configureArchive, {
    keep,
    desksSeeSessions: desksSearch && desksSearch === 'all',
  });
  await status(cli);
}

async function purge(cli: Invocation, options: { everywhere?: true; yes?: true }): Promise<void> {
  if (!options.yes) throw new InputError(t('Purging cannot be undone. Add --yes to go ahead.'));
  await cli.perform(purgeArchive, { everywhere: options.everywhere });
  await status(cli);
}

function timeText(at: string): string {
  return localTimestamp(Date.parse(at)).slice(0, 16).replace('T', ' ');
}
