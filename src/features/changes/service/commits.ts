import { rmSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { namesIn } from '../../../base/folders';
import { repositoryRoot } from '../../../base/git';
import { statsOf } from '../../../base/paths';
import { Turns } from '../../../base/turns';
import type { Work } from '../../../core/desk/work';
import { dismissal } from '../../../core/needs/notice-store';
import type { Office } from '../../../core/office/office';
import { GitCopy } from '../git-copy';

/** Long enough for a last look, but not for the first copy of a large repository. */
const atCloseMs = 3000;

/** Copies the repository's commits before the first command of a piece of work, and looks for them after it. */
export function keepCommits({ folder, state, guards, roster, needs, lifetime }: Office): void {
  const copyIn = (root: string, name: string): GitCopy => new GitCopy(root, path.join(state, name));
  const copied = new WeakMap<Work, Promise<string | undefined>>();
  const turns = new Turns();
  const inTurn = <Result>(step: () => Promise<Result>): Promise<Result | undefined> =>
    turns.take(step).catch((error: unknown) => {
      console.error(error);
      return undefined;
    });

  const setAsideIfLost = async (root: string): Promise<void> => {
    const copy = copyIn(root, 'commits');
    if (!(await copy.hasLostCommits())) return;
    copy.moveTo(path.join(state, `commits-lost-${Date.now()}`));
    showLost(root);
  };
  const showLost = (root: string): void => {
    const names = namesIn(state).filter((name) => name.startsWith('commits-lost-'));
    needs.notices('lost-commits').show(
      names.map((name) => {
        const copy = copyIn(root, name);
        const forget = (): void => {
          rmSync(copy.folder, { recursive: true, force: true });
          showLost(root);
        };
        return {
          key: name,
          desk: '',
          isLasting: true,
          title: t("Git's history of this folder was destroyed while a desk worked"),
          choices: [
            {
              id: 'approve',
              label: t('Restore It'),
              approves: true,
              act: () => copy.restore().then(forget),
            },
            dismissal(),
            { id: 'discard', label: t('Discard the Copy'), approves: false, act: forget },
          ],
        };
      }),
    );
  };

  let atWork = 0;
  guards.add('record', async ({ kind }, { work }) => {
    if (kind !== 'command' || !work) return undefined;
    const root = repositoryRoot(folder);
    if (!copied.has(work) && root && statsOf(path.join(root, '.git'))?.isDirectory()) {
      // What another desk has just destroyed must not be copied over the last good state.
      const isShared = atWork++ > 0;
      const refresh = async (): Promise<string> => {
        if (isShared) await setAsideIfLost(root);
        await copyIn(root, 'commits').refresh();
        return root;
      };
      copied.set(work, inTurn(refresh));
    }
    await copied.get(work);
    return undefined;
  });
  roster.on('finished', (_desk, work) => {
    void copied.get(work)?.then(async (root) => {
      if (root) await inTurn(() => setAsideIfLost(root));
      atWork--;
    });
  });
  lifetime.onClose(() =>
    Promise.race([inTurn(() => Promise.resolve()), delay(atCloseMs, undefined, { ref: false })]),
  );
  showLost(repositoryRoot(folder) ?? folder);
}
