import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import type { Office } from '../../../core/office/office';
import { callerName, tool } from '../../../core/operation';
import type { Desk } from '../../../core/team/team';
import { gates } from '..';
import { kindLabel } from '../action';
import { approvalsStore, gatekeeperOf } from '../approvals';
import { AuditLog } from '../audit-log';
import { requestApproval, reviewRequest } from '../operations';
import { decisionText, gateBriefing } from '../prompts';
import { planTool } from '../request';
import { guardCalls } from './guard';
import { PromptRules } from './prompt-rules';
import { blockPushes } from './pushes';
import { Requests } from './requests';
import { Reviews } from './reviews';

export function joinGate(office: Office): void {
  const { launcher, operations } = office;
  const audit = new AuditLog(office.folder);
  const reviews = new Reviews(office);
  const requests = new Requests(office, reviews, audit);
  launcher.lastingAnswers = new PromptRules(office);
  gates.set(office, requests);
  guardCalls(office, requests, audit);
  blockPushes(office, requests);
  tellOfNarrowing(office).catch((error: unknown) =>
    office.needs.tell({ desk: '', title: messageOf(error) }),
  );

  launcher.brief((desk) => [{ title: 'The gate', text: gateBriefing(desk, office.team.desks) }]);

  operations.handle(requestApproval, async (input, { caller, signal }) => {
    const { plan } = input;
    const desk = office.definition(callerName(caller)).name;
    const request = {
      desk,
      tool: planTool,
      input,
      text: plan,
      actions: [{ kind: 'plan' as const, rule: planTool }],
    };
    return decisionText(await requests.decide(request, signal));
  });
  operations.handle(reviewRequest, ({ id, ...review }, { caller, toolCallId }) => {
    reviews.submit(callerName(caller), id, review);
    const gatekeeper = office.desk(callerName(caller));
    if (gatekeeper.work?.message.card?.kind === 'gate-review') gatekeeper.endTurnAfter(toolCallId);
    return 'Your verdict is recorded.';
  });

  const isGatekeeper = ({ name }: Desk): boolean => name === gatekeeperOf(office.team)?.name;
  operations.offer(tool(planTool, requestApproval, String));
  operations.offer(tool('review_request', reviewRequest, String), isGatekeeper);
}

/** Until this is done, an old approval that would cover too much matches nothing. */
async function tellOfNarrowing(office: Office): Promise<void> {
  if (
    approvalsStore(office.folder)
      .read()
      .standing.every(({ v }) => v !== undefined)
  )
    return;
  const { narrowOldApprovals } = await import('../narrowing');
  const dropped = await narrowOldApprovals(office.team);
  if (dropped.length === 0) return;
  office.needs.tell({
    desk: '',
    title: t('These standing approvals covered more than one action, and were taken back.'),
    action: dropped
      .map(({ desk, kind, destination }) => `${desk}: ${kindLabel(kind)}, ${destination}`)
      .join('\n'),
  });
}
