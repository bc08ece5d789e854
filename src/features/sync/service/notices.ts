import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { messageOf, Refusal } from '../../../base/errors';
import { setFields, type FieldChanges } from '../../../base/front-matter';
import type { Clash } from '../../../base/merge';
import { editText } from '../../../base/text';
import type { Fact } from '../../../core/needs/need';
import type { Notice } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { liveBoardOf, type Side } from '../../queue';
import { NeedsAnswer, questionsStore, type Conflict } from '../questions';

type Choice = NonNullable<Notice['choices']>[number];

const maxSideCharacters = 2000;

/** `goOn` is given while work waits for the sync. */
export function troubleNotice(error: unknown, goOn: (() => void) | false): Notice {
  const cause = messageOf(error);
  if (!goOn) return { key: cause, desk: '', title: t('Sync: {0}', cause) };
  const risk = t('If another computer has taken over meanwhile, some work may be done twice.');
  return {
    key: 'doubt',
    desk: '',
    title: t('New work waits until sync can tell that the team still runs here.'),
    action: cause,
    facts: [{ label: t('Go On Without Sync'), text: risk }],
    choices: [
      { id: 'go-on', label: t('Go On Without Sync'), approves: true, isOneOff: true, act: goOn },
    ],
  };
}

/** The question that has stopped a sync, if one has. */
export function questionOf(folder: string, error: unknown, retry: () => void): Notice | undefined {
  if (!(error instanceof NeedsAnswer)) return undefined;
  const { question, message: title } = error;
  const { key } = question;
  const taking = (side: Side, label: string): Choice => ({
    ...{ id: side, label, approves: side === 'theirs' },
    async act() {
      await questionsStore(folder).update((known) => ({
        ...known,
        answers: { ...known.answers, [key]: side },
      }));
      retry();
    },
  });
  if (question.type === 'setup') {
    const why = t('These files can run programs on this computer, and change what desks may do.');
    return {
      ...{ key, desk: '', title, action: question.changes },
      facts: [{ label: t('Why you are asked'), text: why }],
      choices: [taking('theirs', t('Bring It In'))],
    };
  }
  const note = { label: t('The other version'), text: t("It stays in git's history.") };
  return {
    ...{ key, desk: '', title, facts: [...bothSides(question), note] },
    choices: (['ours', 'theirs'] as const).map((side) => taking(side, keepLabel(side))),
  };
}

/** Shows each conflict that sync has settled for now, until the user has seen to it. */
export function showConflicts(office: Office): void {
  const { folder, needs } = office;
  const store = questionsStore(folder);
  const forget = async (conflict: Conflict): Promise<void> => {
    await store.update((known) => ({
      ...known,
      conflicts: known.conflicts.filter((other) => !isDeepStrictEqual(other, conflict)),
    }));
    showConflicts(office);
  };
  const notices = store.read().conflicts.map((conflict): Notice => {
    const { file, field } = conflict;
    const name = liveBoardOf(office).ticketIn(file)?.title ?? file;
    const keeping = (side: Side): Choice => ({
      ...{ id: side, label: keepLabel(side), approves: side === field?.kept, isOneOff: true },
      async act() {
        if (field && side !== field.kept) await switchSides(folder, file, field.toSwitch);
        await forget(conflict);
      },
    });
    const seen: Choice = {
      ...{ id: 'dismiss', label: t('Dismiss'), approves: true, isOneOff: true },
      act: () => forget(conflict),
    };
    const canSwitch = Object.keys(field?.toSwitch ?? {}).length > 0;
    const now = field ? conflict[field.kept] : t('Nothing is lost. Edit the file if need be.');
    return {
      key: JSON.stringify(conflict),
      desk: '',
      title: field
        ? t('Both computers changed "{0}" in {1}.', fieldLabel(field.key), name)
        : t('Both computers changed the same text in {0}.', name),
      facts: [...bothSides(conflict), { label: t('For now'), text: now }],
      isLasting: true,
      choices: canSwitch ? [keeping('ours'), keeping('theirs')] : [seen],
    };
  });
  needs.notices('sync-conflict').show(notices);
}

/** As the board names the field. One that it does not show goes by its name in the file. */
function fieldLabel(key: string): string {
  const labels = new Map([
    ['title', t('Title')],
    ['status', t('Status')],
    ['owner', t('Owner')],
    ['priority', t('Priority')],
    ['due', t('Due')],
    ['check', t('Check')],
  ]);
  return labels.get(key) ?? key;
}

async function switchSides(
  folder: string,
  file: string,
  values: NonNullable<Conflict['field']>['toSwitch'],
): Promise<void> {
  const changes: FieldChanges = {};
  for (const [key, value] of Object.entries(values)) changes[key] = value ?? undefined;
  await editText(path.join(folder, file), (text) => {
    if (text === undefined) throw new Refusal(t('{0} does not exist.', file));
    return setFields(text, changes, file);
  });
}

function bothSides({ ours, theirs }: Clash): Fact[] {
  const shown = (text: string): string =>
    text.length > maxSideCharacters ? `${text.slice(0, maxSideCharacters)}…` : text || '—';
  return [
    { label: t('On this computer'), text: shown(ours) },
    { label: t('On the other computer'), text: shown(theirs) },
  ];
}

function keepLabel(side: Side): string {
  return side === 'ours' ? t("Keep This Computer's") : t("Keep the Other Computer's");
}
