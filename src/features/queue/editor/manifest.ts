import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const queueManifest = manifest({
  commands: {
    'desks.queue.open': {
      title: 'Open Board',
      palette: true,
      icon: 'project',
      readOnly: true,
      menus: [onTitle('1_work@2')],
    },
    'desks.queue.add': {
      title: 'Add Ticket…',
      palette: true,
      icon: 'add',
      menus: [
        onTitle('navigation@2', 'desks.hasTeam'),
        onRow('desk', '2_work@1'),
        onRow('queue', 'inline'),
      ],
    },
    'desks.queue.show': { title: 'Show on Board', readOnly: true, palette: false },
    'desks.queue.openFile': {
      title: 'Open Ticket File',
      icon: 'go-to-file',
      readOnly: true,
      palette: false,
      menus: [onRow('ticket', 'inline')],
    },
    'desks.queue.pause': {
      title: 'Pause Ticket',
      icon: 'debug-pause',
      palette: false,
      menus: [onRow('pausable-ticket', 'inline')],
    },
    'desks.queue.resume': {
      title: 'Resume Ticket',
      icon: 'debug-continue',
      palette: false,
      menus: [onRow('paused-ticket', 'inline')],
    },
    'desks.queue.decide': { title: 'Record Decision…' },
    'desks.queue.decideFromExchange': {
      title: 'Record as Decision',
      icon: 'law',
      palette: false,
      menus: [onRow(['exchange', 'has-answer'], 'inline')],
    },
  },
});
