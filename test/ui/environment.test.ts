import { readdirSync } from 'node:fs';
import { agent } from '../support/folder';
import { call } from '../support/office';
import { expect, test, useEditor } from './support/editor';

const variables = (name: string) => ({
  'claudeCode.environmentVariables': [{ name, value: 'set' }],
});

const editor = useEditor({
  files: {
    ...agent('clerk'),
    '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}',
    '.vscode/settings.json': JSON.stringify(variables('BY_WORKSPACE')),
  },
  settings: variables('BY_USER'),
  script: ({ calls }) =>
    calls[0]?.text ?? call('Bash', { command: 'echo "user $BY_USER, workspace $BY_WORKSPACE."' }),
});

test("desks get the variables of the user's Claude Code settings, and none of the workspace's", async () => {
  await editor.json('trust');
  await editor.openSideBar();
  await editor.command('Desks: Start Team');
  // The office must be the editor's, and not one that the command below starts.
  const stateFiles = () => readdirSync(editor.env.DESKS_HOME!, { recursive: true }).join();
  await expect.poll(stateFiles).toContain('team.json');
  expect((await editor.json('ask', 'clerk', 'Look.')).answer).toContain('user set, workspace .');
});
