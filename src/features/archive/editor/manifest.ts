import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const archiveManifest = manifest({
  commands: {
    'desks.archive.search': {
      title: 'Search Conversations',
      palette: true,
      icon: 'search',
      menus: [onTitle('1_work@3'), onRow('desk', '5_archive')],
    },
    'desks.archive.purge': { title: 'Purge Archive…', palette: true },
  },
});
