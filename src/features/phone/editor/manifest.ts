import { manifest, onRow, onTitle, whileRow } from '../../../editor/manifest';

export const phoneManifest = manifest({
  commands: {
    'desks.phone.connect': {
      title: 'Connect a Phone…',
      menus: [onTitle('2_team@6', 'desks.hasTeam'), onRow('phone', '2_connection')],
    },
    'desks.phone.pair': { title: 'Show Pairing Code', palette: false },
    'desks.phone.listen': { title: 'Listen to the Phone', palette: false },
    'desks.phone.digest': {
      title: 'Set Daily Digest…',
      palette: whileRow('phone'),
      icon: 'bell',
      menus: [onRow('phone', 'inline'), onRow('phone', '1_digest')],
    },
    'desks.phone.disconnect': {
      title: 'Disconnect the Phone',
      palette: whileRow('phone'),
      menus: [onRow('phone', '2_connection')],
    },
  },
});
