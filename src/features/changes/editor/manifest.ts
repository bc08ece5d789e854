import { manifest, onRow } from '../../../editor/manifest';

export const versionScheme = 'desks-change';

export const changesManifest = manifest({
  activationEvents: [`onFileSystem:${versionScheme}`],
  commands: {
    'desks.changes.review': {
      title: 'Review Changes…',
      icon: 'diff-multiple',
      readOnly: true,
      menus: [onRow('desk', '2_work@3')],
    },
    'desks.changes.undo': {
      title: 'Undo Changes…',
      icon: 'discard',
      menus: [onRow('change', 'inline@1'), onRow('change', '1_change')],
    },
    'desks.changes.revise': {
      title: 'Ask for Changes…',
      icon: 'comment',
      menus: [onRow('change', '1_change')],
    },
  },
});
