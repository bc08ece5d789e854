import { inMore, manifest, onRow, whileRow } from '../../../editor/manifest';

export const gateManifest = manifest({
  commands: {
    'desks.gate.rules': {
      title: 'Edit Gate Rules…',
      readOnly: true,
      menus: [inMore('2_team@3', 'desks.hasTeam'), onRow(['desk', 'gatekeeper'], '5_gate@2')],
    },
    'desks.gate.revoke': {
      title: 'Revoke Standing Approval…',
      palette: whileRow('allowance'),
      icon: 'close',
      menus: [onRow('allowance', 'inline')],
    },
    'desks.gate.gatekeeper': {
      title: 'Choose What the Gatekeeper May Approve…',
      palette: whileRow('gatekeeper'),
      menus: [onRow(['desk', 'gatekeeper'], '5_gate@1')],
    },
  },
});
