import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const todayManifest = manifest({
  commands: {
    'desks.today.open': { title: 'Open Today', icon: 'home', readOnly: true },
    'desks.needs.show': {
      title: 'Show What Needs You',
      palette: 'desks.needsYou',
      icon: 'bell',
      readOnly: true,
      menus: [onRow('needs', 'inline')],
    },
    'desks.needs.next': {
      title: 'Go to the Next That Needs You',
      palette: 'desks.needsYou',
      icon: 'bell-dot',
      readOnly: true,
      menus: [onTitle('navigation@0', 'desks.needsYou')],
      keybinding: { key: 'ctrl+alt+y', mac: 'cmd+alt+y', when: 'desks.needsYou' },
    },
    'desks.today.report': {
      title: 'Write Report…',
      icon: 'notebook',
      menus: [onTitle('1_work@5', 'desks.hasTeam'), onRow('queue', 'inline')],
    },
    'desks.needs.dismiss': {
      title: 'Dismiss',
      icon: 'close',
      palette: false,
      menus: [onRow(['need', 'notice'], 'inline')],
    },
  },
});
