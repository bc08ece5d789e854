import path from 'node:path';
import { isInside, realPath } from '../../base/paths';
import { claudeConfigFolder } from './discovery';
import type { Desk } from './team';

/** Where a definition's `memory` field has the desk keep notes. The file may not exist yet. */
export function notesFileOf({ cwd, fields }: Desk): string | undefined {
  const scope = fields.memory;
  if (scope !== 'user' && scope !== 'project' && scope !== 'local') return undefined;
  const root = scope === 'user' ? claudeConfigFolder() : path.join(cwd, '.claude');
  const folder = scope === 'local' ? 'agent-memory-local' : 'agent-memory';
  const name = String(fields.name).replace(/[/\\]|\.\./g, '-');
  const file = realPath(path.join(root, folder, name, 'MEMORY.md'));
  // A repository's link must not carry a file from elsewhere to the model.
  return scope === 'user' || isInside(cwd, file) ? file : undefined;
}
