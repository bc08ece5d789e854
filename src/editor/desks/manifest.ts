import { manifest, onTitle, treeView } from '../manifest';

export const desksManifest = manifest({
  views: [{ id: treeView, name: 'Desks' }],
  commands: {
    'desks.refresh': {
      title: 'Refresh',
      icon: 'refresh',
      readOnly: true,
      menus: [onTitle('9_more')],
    },
  },
  settings: {
    'desks.claudePath': {
      type: 'string',
      default: '',
      scope: 'machine',
      description:
        'The Claude Code program that desks run. If empty, they use that of the Claude Code extension, or else the `claude` on your PATH.',
    },
  },
});
