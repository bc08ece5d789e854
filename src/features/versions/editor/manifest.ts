import { manifest, onRow } from '../../../editor/manifest';

export const versionsManifest = manifest({
  commands: {
    'desks.versions.show': { title: 'Show Versions', palette: true, icon: 'versions' },
    'desks.versions.choose': {
      title: 'Choose Which Claude Code to Use…',
      palette: true,
      icon: 'gear',
      menus: [onRow('versions', 'inline')],
    },
    'desks.versions.install': { title: 'Get Claude Code…', palette: true, readOnly: true },
  },
  settings: {
    'desks.claudePath': {
      type: 'string',
      default: '',
      scope: 'machine',
      description:
        'The Claude Code program that desks run. If empty, they use that of the Claude Code extension, or else the `claude` on your PATH.',
    },
    'desks.maxAwake': {
      type: 'integer',
      default: 8,
      minimum: 1,
      scope: 'machine',
      description: 'How many desks of a team may be awake at once. The others wait their turn.',
    },
    'desks.sleepAfterMinutes': {
      type: 'number',
      default: 10,
      minimum: 0.1,
      scope: 'machine',
      description:
        'How long an idle desk stays awake. A sleeping desk uses no memory, and keeps its conversation.',
    },
  },
});
