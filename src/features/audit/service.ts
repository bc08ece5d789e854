import { Office } from '../../core/office/office';
import { tool } from '../../core/operation';
import { gatekeeperOf } from '../gate';
import { auditTeam } from './operations';
import { auditReport } from './report';

export function joinAudit(office: Office): void {
  office.operations.offer(
    tool('audit_team', auditTeam, auditReport),
    ({ name }) => name === gatekeeperOf(office.team)?.name,
  );
}
