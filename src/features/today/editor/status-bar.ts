import { l10n, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { isRehearsal } from '../../../base/state';
import { setContext } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import type { CommandId } from '../../../editor/manifests';
import { describeStatus } from '../../../editor/tree/team-rows';
import { needCountText } from '../wording';

/** The status bar's item, which opens Today, and the tree's badge. Call the result at each change. */
export function statusBar(editor: Editor): (waiting: number) => void {
  const item = editor.keep(window.createStatusBarItem('status', StatusBarAlignment.Left, 10));
  item.name = 'Desks';

  return (waiting) => {
    const { folders, tree } = editor;
    const tooltip = l10n.t('{0} waiting for you', waiting);
    tree.view.badge = waiting > 0 ? { value: waiting, tooltip } : undefined;
    setContext('desks.needsYou', waiting > 0);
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
    // A task that is due next month counts, but is no cause for alarm.
    const isAsking = folders.some(({ needs }) => needs.length > 0);
    const parts = [
      ['organization', isRehearsal() ? l10n.t('Desks: Rehearsal') : 'Desks'],
      working > 0 && ['sync~spin', l10n.t('{0} working', working)],
      failed > 0 && ['error', l10n.t('{0} failed', failed)],
      waiting > 0 && ['bell-dot', needCountText(waiting)],
    ].filter((part) => part !== false);

    item.text = parts.map(([icon = '', words = '']) => `$(${icon}) ${words}`).join('  ');
    item.accessibilityInformation = { label: parts.map(([, words]) => words).join(', ') };
    item.tooltip =
      statuses.map((status) => `${status.name}: ${describeStatus(status)}`).join('\n') ||
      l10n.t('Every desk is asleep.');
    item.backgroundColor = isAsking ? new ThemeColor('statusBarItem.warningBackground') : undefined;
    item.command = (isAsking ? 'desks.needs.next' : 'desks.today.open') satisfies CommandId;
    item.show();
  };
}
