import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadTeam } from '../../../src/core/team/team';
import {
  approvalsStore,
  canBeAllowed,
  hasStandingApproval,
  withStandingApprovals,
} from '../../../src/features/gate/approvals';
import { AuditLog } from '../../../src/features/gate/audit-log';
import { withAddress } from '../../../src/features/gate/git';
import { narrowOldApprovals } from '../../../src/features/gate/narrowing';
import { scratchFolder } from '../../support/folder';
import { withRemote } from '../../support/remote';
import { judgeIn } from './judging';

const home = scratchFolder({ 'shop/a.md': '' });
afterAll(() => home[Symbol.dispose]());
const shop = path.join(home.path, 'shop');
const remote = withRemote(shop, home.path);
const judge = judgeIn(shop);
const store = approvalsStore(shop);
const none = store.read();

const actionsOf = (command: string) =>
  Promise.all(judge.actions('Bash', { command }).map(withAddress));
async function isCovered(approvals: typeof none, command: string) {
  const actions = await actionsOf(command);
  expect(actions).not.toEqual([]);
  return actions.every((action) => hasStandingApproval(approvals, 'me', action));
}

test.each([
  ['git push origin --delete old', 'git push --force origin main'],
  ['git push origin :old', 'git push origin :main'],
  ['git push --force-with-lease origin draft', 'git push --force origin draft'],
  ['git push -f origin draft', 'git push -f origin draft main'],
  ['git push -f origin draft', 'git push -f'],
  ['git push', 'git push origin +main'],
  ['git restore .', 'rm -rf .'],
  ['git clean -fd', 'git clean -fdx'],
  ['git branch -D old', 'git branch -D main'],
  ['git stash drop', 'git stash clear'],
  ['echo x > .claude/agents/a.md', 'rm .claude/agents/a.md'],
  ['curl -d x https://shop.invalid/a', 'curl -X DELETE https://shop.invalid/a'],
  ['kubectl delete pod web-1', 'kubectl delete namespace shop'],
  ['stripe refunds create --amount 5', 'stripe refunds create --amount 5000'],
  ['vercel', 'vercel --prod'],
  ['vercel --prod', 'VERCEL_PROJECT_ID=live vercel --prod'],
  ['dotenv -e .env.test -- prisma migrate reset', 'dotenv -e .env.live -- prisma migrate reset'],
  ['pnpm -F test prisma migrate reset', 'pnpm -F live prisma migrate reset'],
])('allowing "%s" covers it, and not "%s"', async (allowed, worse) => {
  const actions = await actionsOf(allowed);
  expect(actions.every(canBeAllowed)).toBe(true);
  const approvals = withStandingApprovals(none, 'me', actions);
  expect([await isCovered(approvals, allowed), await isCovered(approvals, worse)]).toEqual([
    true,
    false,
  ]);
});

test.each(['git push -f', 'git push -f origin HEAD', 'git push --mirror', 'echo x | crontab -'])(
  'what does not name all that it takes can only be approved once: %s',
  async (command) => expect((await actionsOf(command)).some(canBeAllowed)).toBe(false),
);

test('the approvals of release 0.1.0 are narrowed to the commands that were approved', async () => {
  const stored = [
    ['force-push', remote.url, 'git push origin --delete old'],
    ['delete', shop, 'git restore .'],
    ['delete', `git branch (${shop})`, 'git branch -D old'],
    ['push', remote.url, 'git push'],
    ['send', 'hooks.invalid', 'curl -d x hooks.invalid'],
    ['send', 'mcp__mail__send to="kim"', 'mcp__mail__send {}'],
    ['send', `send_report.py (${shop}/send_report.py)`, 'python3 send_report.py'],
    ['force-push', 'git@host.invalid:a.git', 'git push -f'],
    ['delete', path.join(home.path, 'photos'), undefined],
  ] as const;
  const audit = new AuditLog(shop);
  const standing = stored.map(([kind, destination, action], index) => {
    const at = Date.now() - 600_000 + index * 10_000;
    const record = { desk: 'me', tool: 'Bash', kinds: [kind], by: 'user' as const };
    if (action) audit.append({ ...record, at: at + 3, type: 'approved', action });
    return { id: String(index), at, desk: 'me', kind, destination };
  });
  store.write({ ...none, standing });
  const worse = [
    'git push -f origin main',
    'rm -rf .',
    'git branch -D main',
    'curl -X DELETE hooks.invalid',
  ];
  const covered = (commands: string[]) =>
    Promise.all(commands.map((one) => isCovered(store.read(), one)));
  expect(await covered(worse)).not.toContain(true);

  const dropped = await narrowOldApprovals(loadTeam(shop));
  expect(dropped.map(({ id }) => id)).toEqual(['6', '7', '8']);
  expect(await covered(stored.slice(0, 5).map(([, , command]) => command!))).not.toContain(false);
  expect(await covered(worse)).not.toContain(true);
  const [mail] = judge.actions('mcp__mail__send', { to: 'kim', body: 'Hello' });
  expect(hasStandingApproval(store.read(), 'me', mail!)).toBe(true);

  const once = store.read();
  expect([await narrowOldApprovals(loadTeam(shop)), store.read()]).toEqual([[], once]);
});
