import { env, l10n, window } from 'vscode';
import type { Exchange } from '../../../core/exchange/exchange';
import { Refusal } from '../../../base/errors';
import { retry } from '../../../core/exchange/operations';
import type { Editor } from '../../../editor/editor';
import { orCancel, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Focus } from '../../../editor/pages/contract';
import type { Row, ShownRow } from '../../../editor/tree/row';
import { exchangesPage } from './contract';
import { canRetry, exchangeLook, routeOf } from './look';

const rowLimit = 20;

export function addToEditor(editor: Editor): void {
  let focus: Focus | undefined;
  const page = editor.pages.add(exchangesPage, (panel) => {
    const { folder } = panel;
    panel.keep(folder.exchanges.onDidChange((changed) => panel.emit(changed)));
    return {
      title: l10n.t('Exchanges'),
      state: () => ({ exchanges: folder.exchanges.recent, focus }),
      requests: { retry: (input) => folder.call(retry, input) },
    };
  });

  editor.perFolder((folder) => folder.exchanges.onDidChange(() => editor.tree.refresh()));
  editor.tree.add({ sections: (folder) => sectionOf(folder.exchanges.recent) });

  editor.commands.handle('desks.exchanges.show', async (row?: ShownRow<Exchange>) => {
    focus = row?.data && { id: row.data.id, at: Date.now() };
    page.open(await editor.pickFolder(row), {}).refresh();
  });
  editor.commands.handle('desks.exchanges.retry', async (row?: ShownRow<Exchange>) => {
    const folder = await editor.pickFolder(row);
    await folder.call(retry, { id: (row?.data ?? (await pickFailed(folder))).id });
  });
}

function sectionOf(recent: readonly Exchange[]): Row[] {
  if (recent.length === 0) return [];
  const shown = recent.slice(0, rowLimit);
  const open = recent.filter(({ state }) => state === 'queued' || state === 'delivered').length;
  const failed = shown.filter((exchange) => canRetry(exchange) && !exchange.stopped).length;
  return [
    {
      id: 'exchanges',
      label: l10n.t('Exchanges'),
      description: [
        open > 0 && l10n.t('{0} open', open),
        failed > 0 && l10n.t('{0} failed', failed),
      ]
        .filter(Boolean)
        .join(' · '),
      icon: 'comment-discussion',
      tags: ['exchanges'],
      children: () => shown.map(rowOf),
    },
  ];
}

function rowOf(exchange: Exchange): Row {
  const { id, state, question, answer, reason, at } = exchange;
  const { icon, color, label } = exchangeLook(exchange);
  return {
    id,
    label: routeOf(exchange),
    description: `${label} · ${question.slice(0, 200)}`,
    tooltip: [new Date(at.queued).toLocaleString(env.language), question, reason ?? answer]
      .flatMap((text) => text?.slice(0, 500) ?? [])
      .join('\n\n'),
    icon,
    color,
    tags: [
      'exchange',
      state,
      answer === null ? '' : 'has-answer',
      canRetry(exchange) ? 'can-retry' : '',
    ].filter(Boolean),
    click: 'desks.exchanges.show',
    data: exchange,
  };
}

async function pickFailed(folder: Folder): Promise<Exchange> {
  const items = folder.exchanges.recent.filter(canRetry).map((exchange) => ({
    label: withoutIcons(routeOf(exchange)),
    description: withoutIcons(exchange.question.slice(0, 200)),
    detail: withoutIcons(exchange.reason ?? ''),
    exchange,
  }));
  if (items.length === 0) throw new Refusal(l10n.t('No question has failed.'));
  const placeHolder = l10n.t('Which question should be sent again?');
  return (await orCancel(window.showQuickPick(items, { placeHolder }))).exchange;
}
