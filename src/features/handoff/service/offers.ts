import { t } from '@vscode/l10n';
import { shownPath } from '../../../base/paths';
import type { Notice } from '../../../core/needs/notices';
import { dismissal } from '../../../core/needs/notice-store';
import { preview } from '../distill';
import { countCharacters } from '../size';
import type { UndoRecord } from '../undo';

export interface LongHandoff {
  desk: string;
  file: string;
  characters: number;
}

export type Distilled = LongHandoff & { record: UndoRecord };

/** Who can shorten a handoff that is over its budget. */
type Remedy = 'rule' | 'claude' | 'user';

interface Offer {
  remedy: Remedy;
  long: LongHandoff[];
  budget: number;
}

export function remedyFor(file: string, budget: number): Remedy {
  try {
    const { archive, after, least } = preview(file, budget);
    if (archive) return 'rule';
    return least < after ? 'claude' : 'user';
  } catch {
    // Trying will tell the user why it fails.
    return 'rule';
  }
}

/** The one question about all the long handoffs that have the same remedy. */
export function offerOf(
  folder: string,
  offer: Offer,
  { act, later }: { act: () => unknown; later: () => void },
): Notice {
  const { remedy, long } = offer;
  const files = long.map(({ file }) => shownPath(folder, file));
  const meanwhile = t(
    'If a handoff is too long to load whole, its desk gets only part of it, prohibitions and open items first.',
  );
  const inTerminal = { label: t('In a terminal'), text: 'desks handoff distill FILE --claude' };
  const labels = { rule: t('Distill'), claude: t('Distill with Claude…'), user: t('Review') };
  return {
    key: remedy,
    desk: long.length === 1 ? (long[0]?.desk ?? '') : '',
    title: titleOf(offer),
    action: files.join('\n'),
    facts: [
      { label: t('Until then'), text: meanwhile },
      ...(remedy === 'claude' ? [inTerminal] : []),
    ],
    tool: 'handoff',
    input: { files },
    choices: [
      { id: 'distill', label: labels[remedy], approves: true, isOneOff: remedy === 'rule', act },
      { id: 'later', label: t('Later'), approves: false, isOneOff: true, act: later },
    ],
  };
}

/** What came of the user's "Distill", with the way back. */
export function receiptOf(
  folder: string,
  distilled: Distilled[],
  { undo, dismiss }: { undo: () => unknown; dismiss: () => void },
): Notice {
  const files = distilled.map(({ file }) => shownPath(folder, file));
  const only = distilled.length === 1 ? distilled[0] : undefined;
  const size = (text: string): string => countCharacters(text).toLocaleString();
  return {
    key: 'distilled',
    desk: only?.desk ?? '',
    title: only
      ? t('The handoff of {0} is distilled. What left it is in an archive beside it.', only.desk)
      : t('{0} handoffs are distilled. What left each is in an archive beside it.', files.length),
    action: distilled
      .map(({ record }, at) => `${files[at]}: ${size(record.before)} → ${size(record.after)}`)
      .join('\n'),
    tool: 'handoff',
    input: { files },
    choices: [
      { ...dismissal(), act: dismiss },
      { id: 'undo', label: t('Undo'), approves: true, isOneOff: true, act: undo },
    ],
  };
}

function titleOf({ remedy, long, budget }: Offer): string {
  const desks = long.map(({ desk }) => desk).join(', ');
  if (remedy === 'user') {
    return t(
      'The prohibitions, open items and lessons of {0} are over its budget by themselves.',
      desks,
    );
  }
  if (remedy === 'claude') {
    return t(
      'The handoff of {0} is over its budget, and nothing more in it is known to be past. Have Claude sort it?',
      desks,
    );
  }
  const only = long.length === 1 ? long[0] : undefined;
  return only
    ? t(
        'The handoff of {0} has {1} characters, and its budget is {2}. Distill it? Nothing is lost, and it can be undone.',
        only.desk,
        only.characters.toLocaleString(),
        budget.toLocaleString(),
      )
    : t(
        '{0} handoffs are over their budget of {1} characters. Distill them? Nothing is lost, and it can be undone.',
        long.length,
        budget.toLocaleString(),
      );
}
