import { l10n, window, type QuickPickItem } from 'vscode';
import { Refusal } from '../../../base/errors';
import { send } from '../../../core/exchange/operations';
import { Router } from '../routing/router';
import { chiefOf, findDesk } from '../../../core/team/names';
import type { Team } from '../../../core/team/team';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import { orCancel, showFailure, withoutIcons } from '../../../editor/failures';
import type { Target } from '../../../editor/pickers';

interface Candidate extends QuickPickItem {
  desk: string;
}

const maxShown = 50;

/** "Who Takes This?" ranks the desks while a request is typed, and sends it to the chosen one. */
export function addRouting(editor: Editor): void {
  editor.commands.handle('desks.org.route', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    if (folder.team.desks.length === 0) {
      throw new Refusal(l10n.t('{0} has no desks yet.', folder.name));
    }
    // A request that could not be sent comes back as it was typed.
    for (let text = ''; ;) {
      const request = await orCancel(pickTaker(folder.team, text));
      text = request.text;
      try {
        await folder.call(send, request);
      } catch (error) {
        showFailure(error);
        continue;
      }
      return runCommand('desks.openConversation', { folder, desk: request.to });
    }
  });
}

function pickTaker(team: Team, text: string): Promise<{ to: string; text: string } | undefined> {
  const router = new Router(team.desks);
  const pick = window.createQuickPick<Candidate>();
  pick.title = l10n.t('Who Takes This? An estimate from words: a model makes the real choice');
  pick.placeholder = l10n.t('Type a request. Enter sends it to the selected desk.');
  pick.value = text;
  pick.ignoreFocusOut = true;
  // Left on, VS Code would move a desk whose name resembles the typed text to the top.
  Object.assign(pick, { sortByLabel: false });
  const rank = (): void => {
    pick.items = candidates(team, router, pick.value);
  };
  pick.onDidChangeValue(rank);
  rank();

  return new Promise((resolve) => {
    pick.onDidAccept(() => {
      const [chosen] = pick.selectedItems;
      if (!chosen || pick.value.trim() === '') return;
      resolve({ to: chosen.desk, text: pick.value });
      pick.hide();
    });
    pick.onDidHide(() => {
      resolve(undefined);
      pick.dispose();
    });
    pick.show();
  });
}

/** The matches, best first; then the chief, whose work it is to place the rest; then the others. */
function candidates(team: Team, router: Router, request: string): Candidate[] {
  const words = new Map(router.rank(request).map((match) => [match.name, match.words]));
  const chief = chiefOf(team)?.name;
  const names = new Set([
    ...words.keys(),
    ...(chief ? [chief] : []),
    ...team.desks.map(({ name }) => name),
  ]);
  const noMatch = request.trim() === '' ? undefined : l10n.t('no matching words');
  return [...names].slice(0, maxShown).map((name) => {
    const matching = words.get(name)?.join(', ');
    const [summary = ''] = findDesk(team, name)?.description.split('\n', 1) ?? [];
    return {
      desk: name,
      label: `$(${matching ? 'target' : 'blank'}) ${withoutIcons(name)}`,
      description: matching ? l10n.t('matches: {0}', matching) : noMatch,
      detail: withoutIcons(summary.slice(0, 300)),
      alwaysShow: true,
    };
  });
}
