import { readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from '../../scripts/project';

/** What the sample's tour has the user type, in the README of one language. */
export function tourLines(language?: string) {
  const readme = path.join(root, 'sample', language ? `README.${language}.md` : 'README.md');
  const [goal, budget] = [...readFileSync(readme, 'utf8').matchAll(/^ +`(.+)`$/gm)];
  return { goal: goal![1]!, budget: budget![1]! };
}
