import path from 'node:path';
import { namesIn } from '../../base/folders';
import { readFrontMatter } from '../../base/front-matter';
import { mebibyte, readText } from '../../base/text';

export interface Skill {
  name: string;
  description: string;
  /** Relative to the working folder. */
  file: string;
}

/** The skills of a working folder that a user may ask for, by name. */
export function skillsIn(folder: string): Skill[] {
  const names = namesIn(path.join(folder, '.claude', 'skills'));
  return names.sort().flatMap((name) => {
    const file = `.claude/skills/${name}/SKILL.md`;
    const fields = fieldsOf(path.join(folder, file));
    if (!fields || String(fields['user-invocable']) === 'false') return [];
    const description = typeof fields.description === 'string' ? fields.description : '';
    return { name: name.normalize(), description, file };
  });
}

function fieldsOf(file: string): Record<string, unknown> | undefined {
  try {
    const text = readText(file, mebibyte);
    if (text === undefined) return undefined;
    const read = readFrontMatter(text);
    return 'fields' in read ? read.fields : {};
  } catch {
    // One skill that cannot be read takes nothing from the others.
    return undefined;
  }
}
