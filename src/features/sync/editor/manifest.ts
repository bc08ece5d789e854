import { manifest } from '../../../editor/manifest';

export const syncManifest = manifest({
  commands: {
    'desks.sync.choose': { title: 'Sync Handoffs with Git…' },
  },
});
