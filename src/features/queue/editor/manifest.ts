import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const queueManifest = manifest({
  commands: {
    'desks.queue.open': {
      title: 'Open Board',
      icon: 'project',
      readOnly: true,
      menus: [onTitle('navigation@5')],
    },
    'desks.queue.add': {
      title: 'Add Ticket…',
      icon: 'add',
      menus: [onRow('desk', '3_work'), onRow('queue', 'inline')],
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
