import { manifest, onRow } from '../../../editor/manifest';

export const sandboxManifest = manifest({
  commands: {
    'desks.sandbox.show': {
      title: 'Sandbox…',
      icon: 'question',
      menus: [onRow('sandbox', 'inline')],
    },
  },
});
