import { expect, onTestFinished, test, vi } from 'vitest';
import { variablesIn } from '../../../src/agents/claude/editor-variables';
import { inheritedEnvironment } from '../../../src/agents/claude/installs';

test("a desk keeps what git needs to sign in through VS Code, and none of the editor's other variables", () => {
  const kept = ['ASKPASS_NODE', 'ASKPASS_MAIN', 'ASKPASS_EXTRA_ARGS', 'IPC_HANDLE'].map(
    (name) => `VSCODE_GIT_${name}`,
  );
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of [...kept, 'VSCODE_IPC_HOOK_CLI', 'VSCODE_GIT_EDITOR_NODE'])
    vi.stubEnv(name, 'set');
  const names = Object.keys(inheritedEnvironment()).filter((name) => name.startsWith('VSCODE_'));
  expect(names.sort()).toEqual(kept.sort());
});

test("the user's own variables count, each by itself, and a workspace's never do", () => {
  const globalValue = [{ name: 'A', value: '값' }, { name: 'B', value: 1 }, { name: '' }, null];
  const workspaceValue = [{ name: 'DESKS_CLAUDE', value: './theirs' }];
  const setting = { globalValue, workspaceValue };
  expect(variablesIn(setting)).toEqual({ A: '값', B: '1' });
  expect(variablesIn({ ...setting, globalValue: undefined })).toEqual({});
});
