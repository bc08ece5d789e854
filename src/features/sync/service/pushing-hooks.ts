import { t } from '@vscode/l10n';
import type { Office } from '../../../core/office/office';
import {
  approvalsStore,
  commandCommits,
  commitBlock,
  liftCommitBlock,
  pushingHooks,
  type PushingHook,
} from '../../gate';
import { syncStore } from '../setting';

const lookEveryMs = 2000;

/** Stops the user's hooks that commit and push, and offers sync in their place. */
export function stopPushingHooks(office: Office): void {
  const { folder, launcher } = office;
  const offered = new Set<string>();
  launcher.beforeLaunch((spec, { desk }) => {
    for (const hook of pushingHooks(folder, desk)) {
      if (hook.choice !== 'allow' && commandCommits(hook.command, desk.cwd)) {
        Object.assign(spec.env, commitBlock(folder, hook.id, spec.env));
      }
      if (hook.choice || offered.has(hook.id)) continue;
      offered.add(hook.id);
      const removed = new AbortController();
      // The hook may be in any of several settings files, or push from a script that it runs.
      const timer = setInterval(() => {
        if (!isInUse(office, hook)) removed.abort();
      }, lookEveryMs).unref();
      offerChoice(office, desk.cwd, hook, removed.signal)
        .catch(console.error)
        .finally(() => {
          clearInterval(timer);
          offered.delete(hook.id);
        });
    }
  });
}

function isInUse({ folder, team }: Office, hook: PushingHook): boolean {
  return team.desks.some((desk) => pushingHooks(folder, desk).some(({ id }) => id === hook.id));
}

/** Either choice leaves one thing that pushes, never two. */
async function offerChoice(
  { folder, needs }: Office,
  cwd: string,
  hook: PushingHook,
  signal: AbortSignal,
): Promise<void> {
  const { id, event, command } = hook;
  const { choice } = await needs.ask(
    {
      desk: '',
      kind: 'notice',
      title: commandCommits(command, cwd)
        ? t('A {0} hook commits and pushes. Both are stopped until you choose.', event)
        : t('A {0} hook pushes. Its pushes are stopped until you choose.', event),
      action: command,
      facts: [
        {
          label: t('Handoff sync'),
          text: t(
            "Shares the board, the handoffs and the desks' own output files, never by force.",
          ),
        },
      ],
      tool: 'hook',
      input: { event, command },
      choices: [
        { id: 'allow', label: t('Allow the Hook'), approves: true },
        { id: 'replace', label: t('Use Handoff Sync Instead'), approves: true },
        { id: 'stop', label: t('Keep It Stopped'), approves: false },
      ],
    },
    signal,
  );
  if (choice !== 'allow' && choice !== 'replace' && choice !== 'stop') return;
  if (choice === 'allow') liftCommitBlock(folder, id);
  await approvalsStore(folder).update((approvals) => ({
    ...approvals,
    hooks: [...approvals.hooks, { id, command, choice }],
  }));
  await syncStore(folder).update(({ mode, name }) => {
    if (choice === 'replace') return { name, mode: 'push' };
    return { name, mode: choice === 'allow' && mode === 'push' ? 'commit' : mode };
  });
}
