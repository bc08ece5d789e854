import { appendFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { stateFolder } from '../../../src/base/state';
import { dayMs } from '../../../src/features/audit/audit';
import { AuditLog } from '../../../src/features/gate/audit-log';
import { auditReport } from '../../../src/features/audit/report';
import { auditTeam } from '../../../src/features/audit/operations';
import {
  empowerGatekeeper,
  requestApproval,
  revokeAllowance,
} from '../../../src/features/gate/operations';
import { admit, perform, user, type Caller } from '../../../src/core/operation';
import { agent, scratchFolder } from '../../support/folder';

const files = {
  ...agent('busy', 'tools: Read, Bash(git:*), mcp__mail, Write'),
  ...agent('quiet'),
  ...agent('keeper', 'desk:\n  role: gatekeeper'),
};
const daysAgo = (days: number) => Date.now() - days * dayMs;
const audit = (folder: string, caller: Caller = user) => perform(auditTeam, {}, { folder, caller });

test('the audit finds unused tools and inactive desks, across months and past a torn line', async () => {
  using team = scratchFolder(files);
  const log = new AuditLog(team.path);
  log.append({ at: daysAgo(100), desk: 'busy', type: 'passed', tool: 'Write' });
  log.append({ at: daysAgo(60), desk: 'busy', type: 'passed', tool: 'mcp__mail__list' });
  log.append({ at: daysAgo(31), desk: 'quiet', type: 'worked' });
  const months = path.join(stateFolder(team.path), 'audit');
  for (const name of readdirSync(months)) appendFileSync(path.join(months, name), '{"at":');
  new AuditLog(team.path).append({ at: daysAgo(29), desk: 'busy', type: 'passed', tool: 'Bash' });

  expect((await audit(team.path)).desks).toMatchObject([
    { name: 'busy', isInactive: false, toolsNeverUsed: ['Read', 'Write'] },
    { name: 'keeper', isInactive: true, lastActiveAt: undefined },
    { name: 'quiet', isInactive: true, toolsNeverUsed: undefined },
  ]);
});

test('a request that nobody answered is listed, and not counted as denied', async () => {
  using team = scratchFolder(files);
  const record = { at: Date.now(), desk: 'busy', tool: 'Bash', action: 'git push' };
  for (const by of ['nobody', 'user'] as const) {
    new AuditLog(team.path).append({ ...record, type: 'denied', kinds: ['push'], by });
  }
  expect((await audit(team.path)).desks[0]).toMatchObject({
    counts: { denied: 1 },
    latest: [{}, {}],
  });
});

test("a desk's words stay text in the report, and a long action is cut short", async () => {
  using team = scratchFolder(files);
  const action = `\`\`x\` ![](https://example.invalid/a.png)\n\n# <b>Hi</b> ${'x'.repeat(5000)}`;
  const record = { at: Date.now(), desk: 'busy', tool: 'Bash', action };
  new AuditLog(team.path).append({ ...record, type: 'refused', why: 'private' });

  const result = await audit(team.path);
  expect(result.desks[0]!.latest[0]!.action).toHaveLength(2000);
  const html = new MarkdownIt({ html: true, linkify: true }).render(auditReport(result));
  expect(html).toContain('&lt;b&gt;Hi');
  expect(html).not.toMatch(/<(img|a|b)\b/);
});

test('of the desks, only the gatekeeper reads the audit, and none changes an approval', async () => {
  using team = scratchFolder(files);
  const keeper = { kind: 'desk', name: 'keeper' } as const;
  expect((await audit(team.path, keeper)).desks).toHaveLength(3);
  await expect(audit(team.path, { kind: 'desk', name: 'busy' })).rejects.toThrow('gatekeeper');
  for (const caller of [keeper, { kind: 'session' } as const]) {
    expect(() => admit(empowerGatekeeper, { kinds: ['push'] }, caller)).toThrow('Only the user');
    expect(() => admit(revokeAllowance, { id: 'x' }, caller)).toThrow('Only the user');
  }
  expect(() => admit(empowerGatekeeper, { kinds: ['payment'] }, user)).toThrow('kinds');
  expect(() => admit(requestApproval, { plan: 'x'.repeat(20_001) }, keeper)).toThrow('20000');
});
