import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const archiveManifest = manifest({
  commands: {
    'desks.archive.search': {
      title: 'Search Conversations',
      icon: 'search',
      menus: [onTitle('5_archive'), onRow('desk', '5_archive')],
    },
    'desks.archive.purge': { title: 'Purge Archive…' },
  },
});
