import path from 'node:path';
import { isInside, realPath } from '../../base/paths';
import { mebibyte, readText } from '../../base/text';
import type { BriefingPart } from '../../core/agent/spec';
import { toolList } from '../../core/team/definition';
import { claudeConfigFolder } from '../../core/team/discovery';
import type { Desk } from '../../core/team/team';

/** What Claude Code would load for this agent by its `skills` field. */
export function preloadsOf(desk: Desk): BriefingPart[] {
  const own = path.join(desk.cwd, '.claude');
  return toolList(desk.fields.skills).flatMap((name) => {
    const file = path.join('skills', name, 'SKILL.md');
    const text = readWithin(desk.cwd, own, file) ?? readUsers(file);
    return text === undefined ? [] : { title: `Skill: ${name}`, text };
  });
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
