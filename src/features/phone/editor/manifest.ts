import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const phoneManifest = manifest({
  commands: {
    'desks.phone.connect': {
      title: 'Connect a Phone…',
      menus: [onTitle('7_phone'), onRow('phone', '2_connection')],
    },
    'desks.phone.pair': { title: 'Show Pairing Code', palette: false },
    'desks.phone.listen': { title: 'Listen to the Phone', palette: false },
    'desks.phone.digest': {
      title: 'Set Daily Digest…',
      icon: 'bell',
      menus: [onRow('phone', 'inline'), onRow('phone', '1_digest')],
    },
    'desks.phone.disconnect': {
      title: 'Disconnect the Phone',
      menus: [onRow('phone', '2_connection')],
    },
  },
});
