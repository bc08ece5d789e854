import { manifest, onRow, onTitle, whileRow } from '../../../editor/manifest';

export const costManifest = manifest({
  commands: {
    'desks.cost.open': {
      title: 'Show Cost',
      icon: 'graph',
      readOnly: true,
      menus: [onTitle('1_work@4', 'desks.hasTeam')],
    },
    'desks.cost.raise': {
      title: 'Raise Cap for Today',
      palette: whileRow('capped'),
      icon: 'arrow-circle-up',
      menus: [onRow('capped', 'inline'), onRow('capped', '4_cost')],
    },
  },
});
