import { inMore, manifest, onRow, whileRow } from '../../../editor/manifest';

export const syncManifest = manifest({
  commands: {
    'desks.sync.choose': {
      title: 'Sync Board and Handoffs with Git…',
      icon: 'gear',
      menus: [inMore('2_team@3', 'desks.hasTeam'), onRow('sync', '2_settings')],
    },
    'desks.sync.now': {
      title: 'Sync Now',
      icon: 'sync',
      palette: whileRow('sync'),
      menus: [onRow('sync', 'inline@2'), onRow('sync', '1_run@2')],
    },
    'desks.sync.takeOver': {
      title: 'Take Over',

      palette: whileRow('sync', 'elsewhere'),
      menus: [onRow(['sync', 'elsewhere'], 'inline@1'), onRow(['sync', 'elsewhere'], '1_run@1')],
    },
    'desks.sync.show': { title: 'Show Sync', palette: false },
  },
});
