import { commands, TabInputWebview, window } from 'vscode';
import { stateFolder } from '../../../base/state';
import { officeTopic } from '../../../core/desk/operations';
import { verificationsTopic } from '../../../core/exchange/operations';
import { verificationStore } from '../../../core/exchange/verification';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import { gettingStarted } from './walkthrough.manifest';

type StepId = (typeof gettingStarted)['steps'][number]['id'];

const isDone: Record<StepId, (folder: Folder) => boolean> = {
  team: ({ team }) => team.desks.length > 0,
  verify: ({ office, path }) =>
    (office.latest(verificationsTopic) ?? verificationStore(stateFolder(path)).read().trips).some(
      ({ ok }) => ok,
    ),
  talk: ({ exchanges }) => exchanges.recent.some(({ from }) => from === 'user'),
  needs() {
    const input = window.tabGroups.activeTabGroup.activeTab?.input;
    return input instanceof TabInputWebview && input.viewType.endsWith('desks.today');
  },
  start: ({ office }) => office.latest(officeTopic)?.started === true,
};

/**
 * Ticks each step once it is so, by whatever way. VS Code's own completion events miss what happens
 * before the walkthrough is first opened, and count a command that was cancelled.
 */
export function addWalkthrough(editor: Editor): void {
  const walkthrough = `${editor.context.extension.id}#${gettingStarted.id}`;
  const open = new Set(gettingStarted.steps.map(({ id }) => id));
  // It refuses a step that it has not read yet, but only after it has stored the mark.
  const mark = (command: string, step: string): Promise<unknown> =>
    Promise.allSettled([commands.executeCommand(command, `${walkthrough}#${step}`)]);

  const tick = (): void => {
    for (const step of open) {
      if (!editor.folders.some(isDone[step])) continue;
      open.delete(step);
      void mark('welcome.markStepComplete', step);
    }
  };
  editor.keep(editor.onDidChange(tick));
  editor.keep(window.tabGroups.onDidChangeTabs(tick));
  editor.perFolder((folder) => {
    folder.keep(folder.office.watch(verificationsTopic, tick));
    folder.keep(folder.exchanges.onDidChange(tick));
  });

  editor.commands.handle('desks.gettingStarted', async () => {
    tick();
    // VS Code reads extensions' walkthroughs only once something asks about one, and shows its own
    // in place of one that it has not read yet.
    await mark('welcome.markStepIncomplete', 'none');
    await commands.executeCommand('workbench.action.openWalkthrough', walkthrough);
  });
}
