import path from 'node:path';
import { isInside, realPath, shownPath } from '../../base/paths';
import { mebibyte, readText } from '../../base/text';
import type { BriefingPart } from '../../core/agent/spec';
import { toolList } from '../../core/team/definition';
import { claudeConfigFolder } from '../../core/team/discovery';
import type { Desk } from '../../core/team/team';

const memoryLines = 200;

/** What Claude Code would load for this agent by its `skills` and `memory` fields. */
export function preloadsOf(desk: Desk): BriefingPart[] {
  const own = path.join(desk.cwd, '.claude');
  const skills = toolList(desk.fields.skills).flatMap((name) => {
    const file = path.join('skills', name, 'SKILL.md');
    const text = readWithin(desk.cwd, own, file) ?? readUsers(file);
    return text === undefined ? [] : { title: `Skill: ${name}`, text };
  });
  return [...skills, ...memoryOf(desk)];
}

function memoryOf(desk: Desk): BriefingPart[] {
  const scope = desk.fields.memory;
  if (scope !== 'user' && scope !== 'project' && scope !== 'local') return [];
  const root = scope === 'user' ? claudeConfigFolder() : path.join(desk.cwd, '.claude');
  const folder = scope === 'local' ? 'agent-memory-local' : 'agent-memory';
  const file = path.join(folder, String(desk.fields.name).replace(/[/\\]|\.\./g, '-'), 'MEMORY.md');
  const text = scope === 'user' ? readUsers(file) : readWithin(desk.cwd, root, file);
  const start = text?.split('\n', memoryLines).join('\n') ?? 'It is empty so far.';
  const shown = shownPath(desk.cwd, path.join(root, file));
  return [{ title: 'Agent memory', text: `You keep notes in ${shown}.\n\n${start}` }];
}

function readUsers(file: string): string | undefined {
  const config = claudeConfigFolder();
  const full = path.join(config, file);
  return isInside(config, full) ? readText(full, mebibyte) : undefined;
}

/** A repository's link or `../` must not carry a file from elsewhere to the model. */
function readWithin(boundary: string, root: string, file: string): string | undefined {
  const real = realPath(path.join(root, file));
  return isInside(boundary, real) ? readText(real, mebibyte) : undefined;
}
