import { l10n, window } from 'vscode';
import { subjectOf } from '../../queue';
import type { CostToday } from '../today';
import { describeCap, raisedUsd, type CapStatus } from '../caps';
import { formatUsd } from '../../../base/usd';
import { Refusal } from '../../../base/errors';
import { costToday, costTopic, raiseCap, spend } from '../operations';
import type { Editor } from '../../../editor/editor';
import { orCancel, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import { costPage } from './contract';
import { editCap } from './edit-cap';
import { costRows } from './rows';

export function addToEditor(editor: Editor): void {
  const page = editor.pages.add(costPage, (panel) => {
    const { folder } = panel;
    const titleOf = (id: string): string => editor.titleOf(folder, subjectOf({ id })) ?? id;
    let days = 30;
    return {
      title: l10n.t('Cost'),
      async state() {
        const spent = await folder.call(spend, { days });
        return {
          today: await todayIn(folder),
          days,
          spend: spent,
          titles: Object.fromEntries(Object.keys(spent.byTicket).map((id) => [id, titleOf(id)])),
        };
      },
      requests: {
        showDays(input) {
          days = input.days;
          panel.refresh();
        },
        raise: (input) => folder.call(raiseCap, input),
        editCap: ({ desk }) => editCap(folder, desk),
      },
    };
  });

  const shown = editor.perFolder((folder) => {
    const latest: { today?: CostToday } = {};
    const update = (): void => {
      void todayIn(folder)
        .catch(() => undefined)
        .then((today) => {
          latest.today = today;
          editor.tree.refresh();
          page.find(folder, {})?.refresh();
        });
    };
    folder.keep(folder.office.watch(costTopic, update));
    folder.keep(folder.onDidChangeTeam(update));
    return latest;
  });
  editor.tree.add(costRows((folder) => shown(folder).today));

  editor.commands.handle('desks.cost.open', async (target?: Target) => {
    page.open(await editor.pickFolder(target), {});
  });
  editor.commands.handle('desks.cost.raise', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    const { desk } = target ?? (await pickCap((await todayIn(folder)).caps));
    await folder.call(raiseCap, { desk });
  });
}

async function todayIn(folder: Folder): Promise<CostToday> {
  return folder.office.latest(costTopic) ?? folder.call(costToday, {});
}

async function pickCap(caps: readonly CapStatus[]): Promise<CapStatus> {
  const items = caps
    .filter(({ level }) => level === 'near' || level === 'paused')
    .map((cap) => ({
      label: withoutIcons(cap.desk ?? l10n.t('Team')),
      description: l10n.t('Raise to {0} for Today', formatUsd(raisedUsd(cap))),
      detail: withoutIcons(describeCap(cap)),
      cap,
    }));
  if (items.length === 0) throw new Refusal(l10n.t('No cap is near being reached today.'));
  return (await orCancel(window.showQuickPick(items, { placeHolder: l10n.t('Which cap?') }))).cap;
}
