import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const delegationManifest = manifest({
  commands: {
    'desks.delegation.create': {
      title: 'Delegate…',
      palette: true,
      icon: 'export',
      menus: [onTitle('1_work@6')],
    },
    'desks.delegation.review': {
      title: 'Fresh-Eyes Review…',
      palette: true,
      icon: 'eye',
      menus: [{ menu: 'explorer/context', group: 'z_desks', when: 'resourceScheme != untitled' }],
    },
    'desks.delegation.list': { title: 'Show Monitors', palette: true, readOnly: true },
    'desks.delegation.open': { title: 'Open Delegation', readOnly: true, palette: false },
    'desks.delegation.answer': {
      title: 'Answer…',

      palette: false,
      menus: [onRow(['delegation', 'open'], 'inline'), onRow(['delegation', 'open'], '1_main')],
    },
    'desks.delegation.copy': {
      title: 'Copy the Line to Paste',
      icon: 'copy',
      readOnly: true,
      palette: false,
      menus: [onRow(['delegation', 'open'], 'inline'), onRow(['delegation', 'open'], '1_main')],
    },
    'desks.delegation.extend': {
      title: 'Wait Longer…',
      icon: 'watch',
      palette: false,
      menus: [onRow(['delegation', 'open'], '2_wait@1')],
    },
    'desks.delegation.stop': {
      title: 'Stop Waiting',
      icon: 'debug-stop',
      palette: false,
      menus: [onRow('monitored', 'inline'), onRow('monitored', '2_wait@2')],
    },
    'desks.delegation.withdraw': {
      title: 'Withdraw Request',
      icon: 'close',
      palette: false,
      menus: [onRow(['delegation', 'open'], '2_wait@3')],
    },
  },
});
