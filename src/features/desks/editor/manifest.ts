import { inMore, manifest, onRow, onTitle, treeView, whileRow } from '../../../editor/manifest';
import { gettingStarted } from './walkthrough.manifest';

const busy = 'working|asking|needs-you|rate-limited|retrying';
const startable = 'asleep|failed|not-signed-in';

export const desksManifest = manifest({
  views: [{ id: treeView, name: 'Desks' }],
  viewsWelcome: [
    {
      view: treeView,
      when: 'workbenchState == empty',
      contents: 'A team lives in a folder.\n[Open Folder](command:vscode.openFolder)',
    },
    {
      view: treeView,
      when: 'workbenchState != empty && desks.loaded && !desks.hasTeam',
      contents:
        'This folder has no desks yet. Start with a chief and desks for sourcing, content, growth, platform and the gate.\n[Create a First Team](command:desks.createTeam?%7B%22template%22%3A%22flat%22%7D)\nEach Claude Code agent in .claude/agents shows up here as a desk. New to Desks? [Get started](command:desks.gettingStarted).',
    },
  ],
  walkthroughs: [gettingStarted],
  commands: {
    'desks.createTeam': {
      title: 'Create a Team…',
      palette: true,
      icon: 'add',
      menus: [onRow(['folder', 'empty'], 'inline')],
    },
    'desks.startTeam': {
      title: 'Start Team',
      palette: 'desks.hasTeam && !desks.allStarted',

      menus: [onTitle('navigation@1', '!desks.allStarted'), onRow(['team', 'stopped'], 'inline@1')],
    },
    'desks.stopAll': {
      title: 'Stop Everything',
      palette: 'desks.hasTeam || desks.anyRunning',
      icon: 'stop-circle',
      menus: [onTitle('navigation@1', 'desks.anyRunning')],
    },
    'desks.stopTeam': {
      title: 'Stop Team',
      palette: 'desks.anyRunning',
      icon: 'stop-circle',
      menus: [onRow(['team', 'started'], 'inline@1')],
    },
    'desks.closeOffice': {
      title: 'Shut Down the Office',
      menus: [inMore('9_office@2', 'desks.hasTeam'), onRow('team', '9_more@2')],
    },
    'desks.start': {
      title: 'Start Desk',
      palette: whileRow('desk', 'no-process'),
      icon: 'play',
      menus: [onRow(['desk', startable], 'inline@1'), onRow(['desk', startable], '3_run@1')],
    },
    'desks.interrupt': {
      title: 'Interrupt Desk',
      palette: whileRow('desk', busy),
      icon: 'debug-pause',
      menus: [onRow(['desk', busy], 'inline@1'), onRow(['desk', busy], '3_run@2')],
    },
    'desks.stop': {
      title: 'Stop Desk',
      icon: 'debug-stop',
      menus: [onRow(['desk', 'awake'], 'inline@2'), onRow('desk', '3_run@3')],
    },
    'desks.stopTask': {
      title: 'Stop Background Task',
      icon: 'debug-stop',
      palette: false,
      menus: [onRow('task', 'inline')],
    },
    'desks.restart': {
      title: 'Restart Desk',
      palette: whileRow('desk', 'awake'),
      icon: 'debug-restart',
      menus: [onRow(['desk', 'awake'], '3_run@4'), onRow('outdated', 'inline')],
    },
    'desks.freshStart': { title: 'Fresh Start…', menus: [onRow('desk', '3_run@5')] },
    'desks.openInTerminal': {
      title: 'Open in Terminal',
      icon: 'terminal',
      menus: [onRow('desk', '7_define@3')],
    },
    'desks.openDefinition': {
      title: 'Open Definition',
      icon: 'go-to-file',
      readOnly: true,
      menus: [onRow('desk', '7_define@2')],
    },
    'desks.chooseTrust': {
      title: 'Choose Trust for This Folder…',
      menus: [onTitle('2_team@5', 'desks.hasTeam'), onRow('team', '9_more@1')],
    },
    'desks.refresh': {
      title: 'Refresh',
      icon: 'refresh',
      readOnly: true,
      menus: [inMore('9_office@1')],
    },
    'desks.gettingStarted': {
      title: 'Get Started',
      palette: true,
      readOnly: true,
      menus: [onTitle('8_help')],
    },
  },
});
