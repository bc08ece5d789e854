import { l10n, window } from 'vscode';
import { kindLabel } from '../action';
import type { Allowance } from '../allowances';
import { approvalsStore, delegableKind, gatekeeperOf } from '../approvals';
import { empowerGatekeeper, listAllowances, revokeAllowance } from '../operations';
import type { Editor } from '../../../editor/editor';
import { orCancel, showFailure, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import type { Row, ShownRow } from '../../../editor/tree/row';

/** All that passes the gate unasked stays in sight in the tree, one click from being revoked. */
export function addAllowances(editor: Editor): void {
  const listOf = editor.perFolder((folder) => {
    const list = {
      allowances: [] as Allowance[],
      async refresh(): Promise<void> {
        list.allowances = await folder.call(listAllowances, {});
        editor.tree.refresh();
      },
    };
    const { file } = approvalsStore(folder.path);
    folder.keep(folder.watchFiles([file], () => void list.refresh().catch(showFailure)));
    return list;
  });

  editor.tree.add({
    sections: (folder) => allowanceRows(listOf(folder).allowances),
    deskNote: (_folder, { desk }) =>
      desk.role === 'gatekeeper' ? { tags: ['gatekeeper'] } : undefined,
  });

  editor.commands.handle('desks.gate.revoke', async (row?: ShownRow<Allowance>) => {
    const folder = await editor.pickFolder(row);
    for (const { id } of row?.data ? [row.data] : await pickAllowances(folder)) {
      await folder.call(revokeAllowance, { id });
    }
    await listOf(folder).refresh();
  });

  editor.commands.handle('desks.gate.gatekeeper', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    const current = approvalsStore(folder.path).read().gatekeeper?.kinds ?? [];
    const items = delegableKind.options.map((value) => ({
      label: kindLabel(value),
      picked: current.includes(value),
      value,
    }));
    const options = {
      canPickMany: true,
      title: l10n.t('What may the gatekeeper approve without asking you?'),
      placeHolder: l10n.t(
        'Force-pushes, payments, connected tools, the sandbox and its own requests always come to you',
      ),
    } as const;
    // With no gatekeeper there is nothing to pick, and the operation says how to name one.
    const picked = gatekeeperOf(folder.team)
      ? await orCancel(window.showQuickPick(items, options))
      : [];
    await folder.call(empowerGatekeeper, { kinds: picked.map(({ value }) => value) });
    await listOf(folder).refresh();
  });
}

function allowanceRows(allowances: readonly Allowance[]): Row[] {
  if (allowances.length === 0) return [];
  const children = allowances.map((allowance): Row => ({
    id: allowance.id,
    label: headingOf(allowance),
    description: allowance.destination,
    tooltip: `${headingOf(allowance)}\n${allowance.destination}`,
    icon: 'pass',
    tags: ['allowance'],
    data: allowance,
  }));
  const label = l10n.t('Standing approvals');
  return [
    { id: 'allowances', label, description: String(children.length), icon: 'shield', children },
  ];
}

async function pickAllowances(folder: Folder): Promise<Allowance[]> {
  const items = (await folder.call(listAllowances, {})).map((allowance) => ({
    label: withoutIcons(headingOf(allowance)),
    detail: withoutIcons(allowance.destination),
    allowance,
  }));
  if (items.length === 0) {
    void window.showInformationMessage(l10n.t('There are no standing approvals.'));
    return [];
  }
  const placeHolder = l10n.t('Which should wait at the gate again?');
  const picked = await orCancel(
    window.showQuickPick(items, { canPickMany: true, matchOnDetail: true, placeHolder }),
  );
  return picked.map(({ allowance }) => allowance);
}

function headingOf({ desk, label }: Allowance): string {
  return desk ? `${desk}: ${label}` : label;
}
