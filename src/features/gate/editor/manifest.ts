import { manifest, onRow } from '../../../editor/manifest';

export const gateManifest = manifest({
  commands: {
    'desks.gate.revoke': {
      title: 'Revoke Standing Approval…',
      icon: 'close',
      menus: [onRow('allowance', 'inline')],
    },
    'desks.gate.gatekeeper': {
      title: 'Choose What the Gatekeeper May Approve…',
      menus: [onRow(['desk', 'gatekeeper'], '5_gate@1')],
    },
  },
});
