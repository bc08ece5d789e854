import { inMore, manifest, onRow } from '../../../editor/manifest';

export const auditManifest = manifest({
  commands: {
    'desks.gate.audit': {
      title: 'Audit Team',
      icon: 'checklist',
      readOnly: true,
      menus: [inMore('1_check@2', 'desks.hasTeam'), onRow('team', '5_gate@1')],
    },
  },
});
