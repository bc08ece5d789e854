import { ThemeIcon, TerminalLocation, window, type Terminal } from 'vscode';
import { lendDesk, lentDeskRuns } from '../../../core/desk/operations';
import type { Editor } from '../../../editor/editor';
import { agentVariables } from '../../../editor/environment';
import type { Target } from '../../../editor/pickers';

/** Lends a desk's conversation to interactive Claude Code. The office takes it back when that ends. */
export function addTerminals(editor: Editor): void {
  const openIn = editor.perFolder(() => new Map<string, Terminal>());

  editor.commands.handle('desks.openInTerminal', async (target?: Target) => {
    const {
      folder,
      desk: { name: desk },
    } = await editor.pickDesk(target);
    const open = openIn(folder).get(desk);
    if (open && !open.exitStatus) {
      open.show();
      return;
    }

    const launch = await folder.call(lendDesk, { desk });
    const terminal = window.createTerminal({
      name: desk,
      iconPath: new ThemeIcon('person'),
      location: TerminalLocation.Editor,
      shellPath: launch.command,
      shellArgs: launch.args,
      cwd: launch.cwd,
      env: { ...agentVariables(), ...launch.env },
      strictEnv: launch.envIsWhole,
      // A terminal that VS Code revived would resume a conversation that the office has again.
      isTransient: true,
    });
    openIn(folder).set(desk, terminal);
    terminal.show();
    try {
      const pid = await terminal.processId;
      if (pid) await folder.call(lentDeskRuns, { desk, pid });
    } catch (error) {
      terminal.dispose();
      throw error;
    }
  });
}
