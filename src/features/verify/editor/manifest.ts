import { inMore, manifest, onRow, onTitle, whileRow } from '../../../editor/manifest';

export const verifyManifest = manifest({
  commands: {
    'desks.verify': {
      title: 'Verify Round Trip…',
      icon: 'verified',
      menus: [onTitle('2_team@4', 'desks.hasTeam'), onRow('desk', '6_check')],
    },
    'desks.verify.rehearse': {
      title: 'Rehearse Round Trip for Free…',
      menus: [inMore('1_check@1', 'desks.hasTeam')],
    },
    'desks.verify.stop': {
      title: 'Stop Round Trips',
      palette: whileRow('round-trips'),
      icon: 'debug-stop',
      menus: [onRow('round-trips', 'inline@1')],
    },
    'desks.verify.show': { title: 'Show Round Trips', readOnly: true },
  },
});
