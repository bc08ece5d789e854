import { t } from '@vscode/l10n';
import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors';
import { folded } from '../../base/path-patterns';
import { stateFolder } from '../../base/state';
import { action, type Invocation } from '../../cli/invocation';
import { table } from '../../cli/print';
import type { Change } from './change';
import { Journal } from './journal';
import { askForChanges, catchUpChanges, listChanges, undoChanges } from './operations';
import { underWayStore } from './under-way';
import type { Undone, UndoScope } from './undo';
import { countText, keptText, stateText, uncertainQuestion, undoneLines } from './wording';

/** The names of a folder's desks, tickets and jobs. Those features build on this one. */
type NamesIn = (folder: string) => Promise<string[]>;

export function register(program: Command, namesIn: NamesIn): void {
  program
    .command('changes')
    .description(t('list the files that each piece of work added, edited or removed, newest first'))
    .argument('[ticket|desk]', t('only those of this ticket, desk or job'))
    .action(
      action(async (cli, name: string | undefined) => {
        const isUnderWay = underWayStore(stateFolder(cli.folder)).read().activities.length > 0;
        if (isUnderWay) await cli.call(catchUpChanges, {});
        const changes = await (name === undefined
          ? cli.perform(listChanges, {})
          : changesOf(cli, name, namesIn));
        cli.print(
          changes,
          () => changes.map(describe).join('\n\n') || t('No files have been changed.'),
        );
      }),
    );

  program
    .command('undo')
    .description(t('take a change back, or some of its files, and keep all later edits'))
    .argument('<change>', t('its id, from "desks changes"'))
    .argument('[file...]', t('only these files or folders'))
    .option('--all', t('also the uncertain files, which someone else may have changed'))
    .addOption(new Option('--certain', t('leave every uncertain file as it is')).conflicts('all'))
    .action(
      action(async (cli, change: string, files: string[], how: { all?: true; certain?: true }) => {
        const given = how.all ? 'all' : how.certain && 'certain';
        const scope = given ?? (await askForScope(cli, change, files));
        const undone = await cli.call(undoChanges, { changes: [change], files, scope });
        cli.print(undone, describeUndo);
        if (undone.conflicts.length > 0) cli.answerNo();
      }),
    );

  program
    .command('revise')
    .description(
      t('ask for changes: comment to the conversation that did the work, and reopen its ticket'),
    )
    .argument('<change>', t('its id, from "desks changes"'))
    .argument('<comment>', t('what is to be different'))
    .action(
      action(async (cli, change: string, comment: string) => {
        await cli.call(askForChanges, { change, comment });
        cli.print({ change }, () => t('The desk has your comment.'));
      }),
    );
}

/** A person is asked, as in the editor. With nobody to ask, uncertain files stay. */
async function askForScope(
  cli: Invocation,
  id: string,
  files: string[],
): Promise<UndoScope | undefined> {
  if (files.length > 0 || !cli.isAttended) return undefined;
  await cli.call(catchUpChanges, {});
  const [change] = await cli.perform(listChanges, { ids: [id.trim().toLowerCase()] });
  const question = uncertainQuestion(change?.files ?? []);
  if (!question) return 'certain';
  return (await cli.confirm(`${question.detail}\n\n${question.title}`)) ? 'all' : 'certain';
}

/** A name is taken in any letter case, as typed. */
async function changesOf(cli: Invocation, name: string, namesIn: NamesIn): Promise<Change[]> {
  const wanted = folded(name.trim());
  const spellings = [`ticket:${wanted}`, `job:${wanted}`];
  const ids = new Journal(cli.folder, stateFolder(cli.folder))
    .find()
    .filter(
      ({ desk, subject = '' }) => folded(desk) === wanted || spellings.includes(folded(subject)),
    )
    .map(({ id }) => id);
  if (ids.length === 0 && !(await namesIn(cli.folder)).some((one) => folded(one) === wanted)) {
    throw new InputError(t('There is no ticket, desk or job named "{0}".', name));
  }
  return cli.perform(listChanges, { ids });
}

function describe({ id, at, desk, ticket, job, undoes, files }: Change): string {
  const purpose = undoes ? t('undo of {0}', undoes.join(', ')) : (ticket ?? job);
  const heading = [id, new Date(at).toLocaleString(), desk, purpose, countText(files.length)];
  const rows = files.map((file) => ['', stateText(file), file.path]);
  return `${heading.filter(Boolean).join(' · ')}\n${table(rows)}`;
}

function describeUndo(undone: Undone): string {
  const { id, restored, kept } = undone;
  if (restored.length + kept.length === 0) return t('That is undone already.');
  return [
    ...undoneLines(undone),
    ...kept.map(keptText),
    ...(kept.some(({ why }) => why === 'uncertain')
      ? [t('To undo the uncertain files too, add --all.')]
      : []),
    ...(restored.length > 0 ? [t('To take this back: desks undo {0}', id)] : []),
  ].join('\n');
}
