import { json } from 'node:stream/consumers';
import { prefacePrompt } from '../../../agents/claude/subagent-hook';
import { isInside, realPath } from '../../../base/paths';
import { memoryText } from '../../handoff';
import { findDesk } from '../../../core/team/names';
import { loadTeam } from '../../../core/team/team';
import type { Invocation } from '../../../cli/invocation';

/** Gives a desk that the user's own session starts as a subagent the memory that it has as a desk. */
export async function answerHook({ folder, caller }: Invocation): Promise<void> {
  if (caller.kind === 'desk') return;
  const answer = prefacePrompt(await json(process.stdin), (name, cwd) => {
    // The plugin is on in the whole repository, where another folder may have an agent of that name.
    const desk = isInside(folder, realPath(cwd)) ? findDesk(loadTeam(folder), name) : undefined;
    if (!desk) return undefined;
    return `[Desks] Your memory from earlier work comes first, then your task.\n\n${memoryText(folder, desk)}\n\n# Your task`;
  });
  if (answer) process.stdout.write(JSON.stringify(answer));
}
