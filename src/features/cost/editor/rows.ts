import { l10n } from 'vscode';
import { describeCap, type CapStatus } from '../caps';
import { formatUsd } from '../../../base/usd';
import type { CostToday } from '../today';
import type { Folder } from '../../../editor/folder';
import type { DeskNote, TreePart } from '../../../editor/tree/row';

const colors = {
  under: undefined,
  near: 'list.warningForeground',
  passed: 'list.warningForeground',
  paused: 'list.errorForeground',
};

/** Today's spend beside each desk, and the team's in a row of its own. */
export function costRows(todayIn: (folder: Folder) => CostToday | undefined): TreePart {
  return {
    sections(folder) {
      const today = todayIn(folder);
      const cap = today?.caps.find(({ desk }) => desk === undefined);
      if (!today || !cap) return [];
      const { description = '', tooltip, tags } = noteOn(today.totalUsd, cap);
      return [
        {
          id: 'cost',
          label: l10n.t('Cost today'),
          description: l10n.t('{0}, estimated', description),
          tooltip: today.problem ?? tooltip,
          icon: today.problem ? 'warning' : 'graph',
          color: today.problem ? colors.near : colors[cap.level],
          tags,
          click: 'desks.cost.open',
        },
      ];
    },
    deskNote(folder, { name }) {
      const today = todayIn(folder);
      if (!today) return undefined;
      const usd = Object.hasOwn(today.byDesk, name) ? today.byDesk[name] : undefined;
      const cap = today.caps.find(({ desk }) => desk === name);
      return usd || cap?.level === 'paused' ? noteOn(usd ?? 0, cap) : undefined;
    },
  };
}

function noteOn(usd: number, cap: CapStatus | undefined): DeskNote {
  const spent = formatUsd(usd);
  if (!cap) return { description: spent, tooltip: l10n.t('About {0} spent today.', spent) };
  return {
    description: l10n.t('{0} of {1}', spent, formatUsd(cap.usd)),
    tooltip: describeCap(cap),
    tags: cap.level === 'near' || cap.level === 'paused' ? ['capped'] : [],
  };
}
