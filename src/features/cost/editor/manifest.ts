import { manifest, onRow, onTitle } from '../../../editor/manifest';

export const costManifest = manifest({
  commands: {
    'desks.cost.open': {
      title: 'Show Cost',
      icon: 'graph',
      readOnly: true,
      menus: [onTitle('3_work')],
    },
    'desks.cost.raise': {
      title: 'Raise Cap for Today',
      icon: 'arrow-circle-up',
      menus: [onRow('capped', 'inline'), onRow('capped', '4_cost')],
    },
  },
});
