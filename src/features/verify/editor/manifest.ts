import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const verifyManifest = manifest({
  commands: {
    'desks.verify': {
      title: 'Verify Round Trip…',
      icon: 'verified',
      menus: [onTitle('navigation@2'), onRow('desk', '2_talk@4')],
    },
    'desks.verify.rehearse': {
      title: 'Rehearse Round Trip for Free…',
      menus: [onTitle('2_team@1')],
    },
    'desks.verify.stop': {
      title: 'Stop Round Trips',
      icon: 'debug-stop',
      menus: [onRow('round-trips', 'inline@1')],
    },
    'desks.verify.show': { title: 'Show Round Trips', readOnly: true },
  },
});
