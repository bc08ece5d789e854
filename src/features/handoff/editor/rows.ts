import { env, l10n } from 'vscode';
import { shownPath } from '../../../base/paths';
import type { HandoffSize } from '../size';
import type { Folder } from '../../../editor/folder';
import { relativeTime } from '../../../editor/relative-time';
import type { Row, TreePart } from '../../../editor/tree/row';
import type { Handoffs, KnownHandoff } from './handoffs';

export function handoffRows(handoffsOf: (folder: Folder) => Handoffs): TreePart {
  return {
    deskNote(folder, desk) {
      const size = handoffsOf(folder).of(desk.name)?.size;
      if (size?.isOver) return { description: l10n.t('handoff {0}', fraction(size)) };
      return size?.isStale
        ? { description: l10n.t('handoff {0} days old', size.ageDays) }
        : undefined;
    },
    underDesk(folder, desk) {
      const known = handoffsOf(folder).of(desk.name);
      return known ? [rowOf(folder, known)] : [];
    },
  };
}

function rowOf(folder: Folder, known: KnownHandoff): Row {
  const { size, fault, source, file } = known;
  const isAmbiguous = source === 'ambiguous';
  const needsCare = isAmbiguous || fault !== undefined || size?.isOver || size?.isStale;
  return {
    id: 'handoff',
    label: l10n.t('Handoff'),
    description: describe(known),
    tooltip: fault ?? shownPath(folder.path, file),
    icon: needsCare ? 'warning' : 'notebook',
    color: needsCare ? 'list.warningForeground' : undefined,
    tags: size && !isAmbiguous ? ['handoff', 'handoff-made'] : ['handoff'],
    click: size && !isAmbiguous ? { file } : 'desks.handoff.open',
  };
}

function describe({ size, fault, source, isOutside }: KnownHandoff): string {
  if (source === 'ambiguous') return l10n.t('choose the file');
  if (isOutside) return l10n.t('outside the workspace');
  if (!size) return fault ? l10n.t('cannot be read') : l10n.t('empty');
  const age = size.isStale
    ? l10n.t('untouched for {0} days', size.ageDays)
    : relativeTime(size.changedAt, env.language);
  return `${fraction(size)} · ${age}`;
}

function fraction({ characters, budget }: HandoffSize): string {
  const compact = new Intl.NumberFormat(env.language, {
    notation: 'compact',
    maximumFractionDigits: 1,
  });
  return `${compact.format(characters)}/${compact.format(budget)}`;
}
