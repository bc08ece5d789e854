import { toolUseOf } from '../../../src/agents/claude/tool-use';
import { callEffects } from '../../../src/features/gate/call';
import type { OwnRule } from '../../../src/features/gate/config';
import { Ownership, type Claimant } from '../../../src/core/team/ownership';
import { Places } from '../../../src/features/gate/places';
import { OwnRules } from '../../../src/features/gate/rules/own';
import { verdictOn } from '../../../src/features/gate/verdict';

/** Judges calls of the desk `me` in a folder. Nothing is ever run. */
export function judgeIn(
  folder: string,
  claimants: Omit<Claimant, 'cwd'>[] = [],
  own: OwnRule[] = [],
  env = process.env,
) {
  const ownership = new Ownership(claimants.map((claimant) => ({ ...claimant, cwd: folder })));
  const places = new Places({ folder, files: [] });
  const around = { cwd: folder, env, rules: new OwnRules(own) };
  const call = (tool: string, input: Record<string, unknown>) =>
    verdictOn(callEffects(toolUseOf(tool, input), around), {
      desk: 'me',
      folder,
      ownership,
      places,
    });
  const actions = (tool: string, input: Record<string, unknown>) => {
    const verdict = call(tool, input);
    if (verdict.type === 'refuse') throw new Error(`Refused: ${verdict.why}`);
    return verdict.actions;
  };
  return {
    call,
    actions,
    bash: (command: string) => call('Bash', { command }),
    kinds: (command: string, tool = 'Bash') => actions(tool, { command }).map(({ kind }) => kind),
  };
}
