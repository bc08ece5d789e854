import type { Office } from '../../core/office/office';
import { tool } from '../../core/operation';
import { AuditLog, gatekeeperOf } from '../gate';
import { auditTeam } from './operations';
import { recordDenials, recordFiles } from './recording';
import { auditReport } from './report';

export function joinAudit(office: Office): void {
  const log = new AuditLog(office.folder);
  recordFiles(office, log);
  recordDenials(office, log);
  office.operations.offer(
    tool('audit_team', auditTeam, auditReport),
    ({ name }) => name === gatekeeperOf(office.team)?.name,
  );
}
