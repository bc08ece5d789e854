import * as z from 'zod';
import { fileOperation, onlyUser } from '../../core/operation';
import { loadTeam } from '../../core/team/team';
import { teamSecrets } from './listed';
import { valuesOf } from './values';

export interface ListedSecret {
  name: string;
  desks: string[];
  /** Whether the file exists, or this process finds a value for the variable. */
  isFound: boolean;
}

export const listSecrets = fileOperation({
  name: 'secrets.list',
  description: 'List the variables and files that desks keep to themselves, without their values.',
  input: z.object({}),
  callers: onlyUser,
  run(_input, { folder }): ListedSecret[] {
    const byName = new Map<string, ListedSecret>();
    for (const secret of teamSecrets(loadTeam(folder))) {
      const name = secret.variable ?? secret.written.replace(/=.*/s, '=…');
      const listed = byName.get(name) ?? { name, desks: [], isFound: false };
      listed.desks.push(secret.desk.name);
      listed.isFound ||= secret.paths.length > 0 || valuesOf(secret).length > 0;
      byName.set(name, listed);
    }
    return [...byName.values()];
  },
});
