import { manifest, onRow, whileRow } from '../../../editor/manifest';

export const exchangesManifest = manifest({
  commands: {
    'desks.exchanges.show': {
      title: 'Show Exchanges',
      icon: 'list-flat',
      readOnly: true,
      menus: [onRow('exchanges', 'inline')],
    },
    'desks.exchanges.retry': {
      title: 'Retry a Failed Question',
      palette: whileRow('exchanges'),
      icon: 'debug-rerun',
      menus: [onRow(['exchange', 'can-retry'], 'inline@1')],
    },
  },
});
