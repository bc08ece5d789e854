import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const auditManifest = manifest({
  commands: {
    'desks.gate.audit': {
      title: 'Audit Team',
      icon: 'checklist',
      readOnly: true,
      menus: [onTitle('5_gate@1'), onRow('team', '5_gate@1')],
    },
  },
});
