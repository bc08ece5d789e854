import { t } from '@vscode/l10n';
import * as z from 'zod';
import { hasTool } from '../../agents';
import { Refusal } from '../../base/errors';
import { gatekeeperOf, AuditLog } from '../gate';
import { auditDesks, dayMs, inactiveDays, type Audit } from './audit';
import { Board } from '../queue';
import { findDesk, requireDesk } from '../../core/team/names';
import { loadTeam, type Team } from '../../core/team/team';
import { anyone, fileOperation } from '../../core/operation';

export const auditTeam = fileOperation({
  name: 'gate.audit',
  description: 'Report from the records what each desk did, against its role.',
  input: z.object({
    desk: z.string().optional().describe('Only this desk'),
    days: z.int().min(inactiveDays).max(3650).default(90).describe('How far back to look'),
  }),
  callers: anyone,
  run({ desk, days }, { folder, caller }): Audit {
    const team = loadTeam(folder);
    if (caller.kind === 'desk' && caller.name !== gatekeeperOf(team)?.name) {
      throw new Refusal(t('Only the user and the gatekeeper may read the audit.'));
    }
    const at = Date.now();
    const start = at - days * dayMs;
    const evidence = {
      records: new AuditLog(folder).since(start),
      unverifiedDones: unverifiedDones(team, start),
      gives: (entry: string, tool: string) =>
        hasTool({ tools: [entry], disallowedTools: [] }, tool),
    };
    const desks = desk === undefined ? team.desks : [requireDesk(team, desk)];
    return { at, days, desks: auditDesks(desks, evidence, at) };
  },
});

function unverifiedDones(team: Team, start: number): { desk: string; id: string; title: string }[] {
  return new Board(team.folder)
    .all()
    .filter(
      ({ status, proof, finished = start }) =>
        status === 'done' && proof === 'unverified' && finished >= start,
    )
    .map(({ id, title, owner }) => ({ desk: findDesk(team, owner ?? '')?.name ?? '', id, title }));
}
