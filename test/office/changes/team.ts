import type { Script } from '../../../src/agents/claude/scripted/model';
import { call } from '../../support/fake/office';

export const allowBash = {
  '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash'] } }),
};
export const trust = ['--edits'];

/** Runs the command after "run: ", and answers with what it printed. */
export const script: Script = ({ prompt, calls }) => {
  const [, command] = /^run: (.*)/m.exec(prompt) ?? [];
  return command && !calls[0] ? call('Bash', { command }) : `Done. ${calls[0]?.text ?? ''}`;
};
