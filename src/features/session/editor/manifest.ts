import { inMore, manifest, onRow } from '../../../editor/manifest';

export const sessionManifest = manifest({
  commands: {
    'desks.session.connect': {
      title: 'Connect Claude Code',
      palette: true,
      icon: 'plug',
      menus: [inMore('8_claude@1'), onRow(['sessions', 'disconnected'], 'inline')],
    },
    'desks.session.disconnect': {
      title: 'Disconnect Claude Code',
      palette: true,
      menus: [onRow(['sessions', 'connected'], '1_main')],
    },
    'desks.session.verify': {
      title: 'Verify SendMessage',
      palette: true,
      menus: [onRow('sessions', '2_check')],
    },
    'desks.session.diagnose': {
      title: 'Diagnose Lost Replies',
      palette: true,
      readOnly: true,
      menus: [inMore('8_claude@2'), onRow('sessions', '2_check')],
    },
  },
});
