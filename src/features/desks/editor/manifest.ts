import { manifest, onRow, onTitle, treeView } from '../../../editor/manifest';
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
      when: 'workbenchState != empty && desks.loaded',
      contents:
        'This folder has no desks yet. Start with a chief and desks for sourcing, content, growth, platform and the gate.\n[Create a First Team](command:desks.createTeam?%7B%22template%22%3A%22flat%22%7D)\nEach Claude Code agent in .claude/agents shows up here as a desk. New to Desks? [Get started](command:desks.gettingStarted).',
    },
  ],
  walkthroughs: [gettingStarted],
  commands: {
    'desks.createTeam': {
      title: 'Create a Team…',
      icon: 'add',
      menus: [onRow(['folder', 'empty'], 'inline')],
    },
    'desks.startTeam': {
      title: 'Start Team',
      icon: 'run-all',
      menus: [onTitle('navigation@1', '!desks.allStarted'), onRow(['team', 'stopped'], 'inline@1')],
    },
    'desks.stopAll': {
      title: 'Stop Everything',
      icon: 'stop-circle',
      menus: [onTitle('navigation@1', 'desks.anyRunning')],
    },
    'desks.stopTeam': {
      title: 'Stop Team',
      icon: 'stop-circle',
      menus: [onRow(['team', 'started'], 'inline@1')],
    },
    'desks.closeOffice': {
      title: 'Shut Down the Office',
      menus: [onTitle('9_more@3'), onRow('team', '9_more@2')],
    },
    'desks.start': {
      title: 'Start Desk',
      icon: 'play',
      menus: [onRow(['desk', startable], 'inline@1'), onRow(['desk', startable], '1_run@1')],
    },
    'desks.interrupt': {
      title: 'Interrupt Desk',
      icon: 'debug-pause',
      menus: [onRow(['desk', busy], 'inline@1'), onRow(['desk', busy], '1_run@2')],
    },
    'desks.stop': {
      title: 'Stop Desk',
      icon: 'debug-stop',
      menus: [onRow(['desk', 'awake'], 'inline@2'), onRow('desk', '1_run@3')],
    },
    'desks.stopTask': {
      title: 'Stop Background Task',
      icon: 'debug-stop',
      palette: false,
      menus: [onRow('task', 'inline')],
    },
    'desks.restart': {
      title: 'Restart Desk',
      icon: 'debug-restart',
      menus: [onRow(['desk', 'awake'], '1_run@4'), onRow('outdated', 'inline')],
    },
    'desks.freshStart': { title: 'Fresh Start…', menus: [onRow('desk', '1_run@5')] },
    'desks.openInTerminal': {
      title: 'Open in Terminal',
      icon: 'terminal',
      menus: [onRow('desk', '2_talk@2')],
    },
    'desks.openDefinition': {
      title: 'Open Definition',
      icon: 'go-to-file',
      readOnly: true,
      menus: [onRow('desk', '2_talk@3')],
    },
    'desks.chooseTrust': {
      title: 'Choose Trust for This Folder…',
      menus: [onTitle('9_more@2'), onRow('team', '9_more@1')],
    },
    'desks.refresh': {
      title: 'Refresh',
      icon: 'refresh',
      readOnly: true,
      menus: [onTitle('9_more@1')],
    },
    'desks.gettingStarted': { title: 'Get Started', readOnly: true, menus: [onTitle('9_more@4')] },
  },
});
