import { env, l10n } from 'vscode';
import type { Folder } from '../../../editor/folder';
import type { Row, TreePart } from '../../../editor/tree/row';
import type { Waiting } from '../waiting';
import { dayText, dueText, headingOf, needCountText, wantText } from '../wording';
import type { FolderToday } from './folder-today';
import { needIcons } from './summary';

const maxRows = 50;

/** Today at the top of the tree, and all that waits for the user below the team. */
export function todayRows(todayOf: (folder: Folder) => FolderToday): TreePart {
  return {
    above(folder) {
      const count = todayOf(folder).waiting.length;
      const description = count > 0 ? needCountText(count) : undefined;
      const label = l10n.t('Today');
      return [{ id: 'today', label, description, icon: 'home', click: 'desks.today.open' }];
    },
    sections(folder) {
      const { waiting } = todayOf(folder);
      if (waiting.length === 0) return [];
      const rows = waiting.slice(0, maxRows).map(rowOf);
      if (waiting.length > maxRows) {
        const label = l10n.t('{0} more', waiting.length - maxRows);
        rows.push({ id: 'more', label, icon: 'ellipsis', click: 'desks.today.open' });
      }
      return [
        {
          id: 'needs',
          label: l10n.t('Needs you'),
          description: String(waiting.length),
          icon: 'bell-dot',
          color: 'problemsWarningIcon.foreground',
          tags: ['needs'],
          expanded: true,
          children: rows,
        },
      ];
    },
  };
}

function rowOf(waiting: Waiting): Row<Waiting> {
  const shared = {
    icon: needIcons[waiting.kind],
    click: 'desks.needs.show',
    data: waiting,
  } as const;
  if (waiting.kind === 'ticket' || waiting.kind === 'decision') {
    const { file, title, why } = waiting;
    const due = waiting.kind === 'ticket' && dueText(waiting, (day) => dayText(day, env.language));
    return {
      ...shared,
      id: file,
      label: l10n.t('You: {0}', title),
      description: due || wantText(waiting),
      tooltip: [title, why].filter(Boolean).join('\n'),
    };
  }
  const label = headingOf(waiting);
  return {
    ...shared,
    id: waiting.id,
    label,
    description: waiting.action,
    tooltip: [label, waiting.action?.slice(0, 1000)].filter(Boolean).join('\n'),
    tags: ['need', waiting.kind],
  };
}
