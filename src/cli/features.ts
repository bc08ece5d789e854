import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { keepDaily } from '../features/archive/daily';
import { sendEdits } from '../features/sync/after-command';

interface Group {
  commands: string[];
  load(): Promise<{ register(program: Command): void }>;
}

/** Under their headings in the help. Only the group that was typed is loaded, which keeps it quick. */
export const sections = (): Record<string, Group[]> => ({
  [t('Making a team:')]: [
    {
      commands: ['init', 'new', 'override', 'route'],
      load: () => import('../features/org/cli'),
    },
    { commands: ['edit', 'rename', 'remove'], load: () => import('../features/org/cli/edit') },
    { commands: ['lint'], load: () => import('../features/org/cli/lint') },
    { commands: ['move-desk', 'bring-records'], load: () => import('../features/renames/cli') },
    { commands: ['doctor', 'trust'], load: () => import('../features/versions/cli') },
  ],
  [t('Running it:')]: [
    {
      commands: ['list', 'start', 'stop', 'fresh', 'up', 'down'],
      load: () => import('../features/desks/cli'),
    },
    { commands: ['model', 'compact'], load: () => import('../features/conversation/cli') },
    { commands: ['servers'], load: () => import('../features/servers/cli') },
    { commands: ['guard', 'meter'], load: () => import('../features/terminal/cli') },
  ],
  [t('Asking desks:')]: [
    {
      commands: ['send', 'ask', 'ask-many', 'exchanges', 'retry'],
      load: () => import('../features/exchanges/cli'),
    },
    { commands: ['verify'], load: () => import('../features/verify/cli') },
  ],
  [t('Work and memory:')]: [
    { commands: ['status', 'report'], load: () => import('../features/today/cli') },
    { commands: ['queue', 'decide'], load: () => import('../features/queue/cli') },
    {
      commands: ['changes', 'undo', 'revise'],
      async load() {
        const { register } = await import('../features/changes/cli');
        const namesIn = async (folder: string): Promise<string[]> =>
          (await import('./names')).namesIn(folder);
        return { register: (program) => register(program, namesIn) };
      },
    },
    { commands: ['worktrees'], load: () => import('../features/worktrees/cli') },
    {
      commands: ['handoff', 'sync'],
      async load() {
        const [handoff, sync] = await Promise.all([
          import('../features/handoff/cli'),
          import('../features/sync/cli'),
        ]);
        return {
          register(program) {
            // `desks handoff sync` is the same command as `desks sync`.
            for (const parent of [handoff.register(program), program]) sync.register(parent);
          },
        };
      },
    },
    { commands: ['recall'], load: () => import('../features/recall/cli') },
    { commands: ['search', 'archive'], load: () => import('../features/archive/cli') },
  ],
  [t('Approvals and cost:')]: [
    { commands: ['gate'], load: () => import('../features/today/waiting-cli') },
    { commands: ['approvals'], load: () => import('../features/gate/cli') },
    { commands: ['rules'], load: () => import('../features/gate/cli/rules') },
    { commands: ['sandbox'], load: () => import('../features/sandbox/cli') },
    { commands: ['secrets'], load: () => import('../features/secrets/cli') },
    { commands: ['audit'], load: () => import('../features/audit/cli') },
    { commands: ['cost'], load: () => import('../features/cost/cli') },
  ],
  [t('Unattended work:')]: [
    { commands: ['run', 'jobs', 'service', 'webhook'], load: () => import('../features/job/cli') },
    { commands: ['phone'], load: () => import('../features/phone/cli') },
  ],
  [t('Beyond the team:')]: [
    {
      commands: ['delegate', 'delegations', 'review'],
      load: () => import('../features/delegation/cli'),
    },
    {
      commands: ['mcp', 'connect', 'disconnect', 'diagnose', 'hook'],
      load: () => import('../features/session/cli'),
    },
  ],
});

/** Upkeep that follows each of the user's commands, for someone who keeps no office open. */
export const afterCommand: ((folder: string, command: string) => Promise<void>)[] = [
  keepDaily,
  sendEdits,
];
