import { inMore, manifest, onRow, onTitle, whileRow } from '../../../editor/manifest';

export const orgManifest = manifest({
  commands: {
    'desks.org.openTeam': {
      title: 'Open Team Page',
      icon: 'type-hierarchy-sub',
      readOnly: true,
      menus: [onRow('team', 'inline@8'), onTitle('2_team@2', 'desks.hasTeam')],
    },
    'desks.org.route': {
      title: 'Who Takes This?',
      icon: 'milestone',
      menus: [onTitle('2_team@3', 'desks.hasTeam')],
    },
    'desks.org.newDesk': {
      title: 'New Desk…',
      palette: true,
      icon: 'person-add',
      menus: [onRow('team', 'inline@9'), onTitle('2_team@1')],
    },
    'desks.org.editDesk': {
      title: 'Edit Desk…',
      icon: 'settings-gear',
      readOnly: true,
      menus: [onRow('desk', '7_define@1')],
    },
    'desks.org.override': {
      title: 'Override Here',
      palette: whileRow('overridable'),
      menus: [onRow(['desk', 'overridable'], '7_define@4')],
    },
    'desks.org.removeDesk': { title: 'Remove Desk…', menus: [onRow('desk', '7_define@5')] },
    'desks.org.addProject': { title: 'Add Project…', palette: true, menus: [inMore('2_team@1')] },
    'desks.org.groupByOrg': {
      title: 'Group by Org',
      palette: 'desks.hasTeam && config.desks.groupBy != org',
      readOnly: true,
      menus: [inMore('2_team@2', 'desks.hasTeam && config.desks.groupBy != org')],
    },
    'desks.org.groupByOrigin': {
      title: 'Group by Origin',
      palette: 'desks.hasTeam && config.desks.groupBy != origin',
      readOnly: true,
      menus: [inMore('2_team@2', 'desks.hasTeam && config.desks.groupBy != origin')],
    },
    'desks.org.applyFix': { title: 'Apply Quick Fix', palette: false },
  },
  settings: {
    'desks.groupBy': {
      type: 'string',
      default: 'org',
      scope: 'window',
      enum: ['org', 'origin'],
      enumDescriptions: [
        'Each desk under the one that it reports to.',
        'By where a desk is defined.',
      ],
      description: 'How the tree arranges the desks.',
    },
  },
});
