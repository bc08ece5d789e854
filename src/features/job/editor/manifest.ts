import { manifest, onRow, whileRow } from '../../../editor/manifest';

export const jobManifest = manifest({
  jsonValidation: [{ fileMatch: '**/.claude/desks.json', url: './schemas/desks.schema.json' }],
  commands: {
    'desks.job.run': {
      title: 'Run Job…',
      palette: whileRow('job'),
      icon: 'play',
      menus: [onRow(['job', 'ready'], 'inline@2'), onRow(['job', 'ready'], '1_run')],
    },
    'desks.job.stop': {
      title: 'Stop Job',
      palette: whileRow('job', 'running'),
      icon: 'debug-stop',
      menus: [onRow(['job', 'running'], 'inline@2'), onRow(['job', 'running'], '1_run')],
    },
    'desks.job.new': {
      title: 'New Job…',
      icon: 'add',
      menus: [onRow('jobs', 'inline'), onRow('desk', '2_work@2')],
    },
    'desks.job.edit': {
      title: 'Edit Job…',
      palette: whileRow('job', 'defined'),
      icon: 'edit',
      readOnly: true,
      menus: [onRow(['job', 'defined'], 'inline@3'), onRow(['job', 'defined'], '3_edit@1')],
    },
    'desks.job.delete': {
      title: 'Delete Job…',
      palette: false,
      menus: [onRow(['job', 'defined'], '3_edit@2')],
    },
    'desks.job.approve': {
      title: 'Approve Triggers…',
      palette: whileRow('job', 'waiting|off'),

      menus: [onRow(['job', 'waiting'], 'inline@1'), onRow(['job', 'waiting|off'], '2_triggers')],
    },
    'desks.job.revoke': {
      title: 'Turn Off Triggers',
      palette: whileRow('job', 'waiting|approved'),
      menus: [onRow(['job', 'waiting|approved'], '2_triggers')],
    },
    'desks.job.webhook': { title: 'Set Webhook…', menus: [onRow('jobs', '4_alerts')] },
  },
});
