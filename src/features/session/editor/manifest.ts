import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const sessionManifest = manifest({
  commands: {
    'desks.session.connect': {
      title: 'Connect Claude Code',
      icon: 'plug',
      menus: [onTitle('8_claude@1'), onRow(['sessions', 'disconnected'], 'inline')],
    },
    'desks.session.disconnect': {
      title: 'Disconnect Claude Code',
      menus: [onRow(['sessions', 'connected'], '1_main')],
    },
    'desks.session.verify': { title: 'Verify SendMessage', menus: [onRow('sessions', '2_check')] },
    'desks.session.diagnose': {
      title: 'Diagnose Lost Replies',
      readOnly: true,
      menus: [onTitle('8_claude@2'), onRow('sessions', '2_check')],
    },
  },
});
