import { manifest, onRow, whileRow } from '../../../editor/manifest';

const atRest = ['worktree', 'waiting|unmerged'];

export const worktreesManifest = manifest({
  commands: {
    'desks.worktrees.merge': {
      title: 'Merge Worktree…',
      palette: whileRow('worktree'),
      icon: 'git-merge',
      menus: [onRow(atRest, 'inline@1'), onRow(atRest, '1_worktree@1')],
    },
    'desks.worktrees.open': {
      title: 'Open Worktree in New Window…',
      palette: whileRow('worktree'),
      icon: 'empty-window',
      readOnly: true,
      menus: [onRow('worktree', 'inline@2'), onRow('worktree', '1_worktree@2')],
    },
    'desks.worktrees.discard': {
      title: 'Discard Worktree…',
      palette: whileRow('worktree'),
      icon: 'trash',
      menus: [onRow('worktree', '2_discard')],
    },
  },
});
