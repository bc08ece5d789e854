import { l10n, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { isRehearsal } from '../../../base/state';
import type { Editor } from '../../../editor/editor';
import { treeView } from '../../../editor/manifest';
import type { CommandId } from '../../../editor/manifests';
import { describeStatus } from '../../../editor/tree/team-rows';

export function addStatusBar(editor: Editor): void {
  const item = editor.keep(window.createStatusBarItem('status', StatusBarAlignment.Left, 10));
  item.name = 'Desks';

  const show = (): void => {
    const { folders } = editor;
    if (folders.every(({ team }) => team.desks.length === 0)) {
      item.hide();
      return;
    }
    const statuses = folders
      .flatMap((folder) => folder.statuses)
      .filter(({ state }) => state !== 'asleep');
    const count = (...states: string[]): number =>
      statuses.filter(({ state }) => states.includes(state)).length;
    const working = count('starting', 'working', 'asking');
    const failed = count('failed', 'not-signed-in');
    const needs = folders.flatMap((folder) => folder.needs).length;
    const parts = [
      ['organization', isRehearsal() ? l10n.t('Desks: Rehearsal') : 'Desks'],
      working > 0 && ['sync~spin', l10n.t('{0} working', working)],
      failed > 0 && ['error', l10n.t('{0} failed', failed)],
      needs > 0 && [
        'bell-dot',
        needs === 1 ? l10n.t('1 needs you') : l10n.t('{0} need you', needs),
      ],
    ].filter((part) => part !== false);

    item.text = parts.map(([icon = '', words = '']) => `$(${icon}) ${words}`).join('  ');
    item.accessibilityInformation = { label: parts.map(([, words]) => words).join(', ') };
    item.tooltip =
      statuses.map((status) => `${status.name}: ${describeStatus(status)}`).join('\n') ||
      l10n.t('Every desk is asleep.');
    item.backgroundColor =
      needs > 0 ? new ThemeColor('statusBarItem.warningBackground') : undefined;
    item.command = needs > 0 ? ('desks.needs.next' satisfies CommandId) : `${treeView}.focus`;
    item.show();
  };
  editor.keep(editor.onDidChange(show));
  show();
}
