import type { Office } from '../../../core/office/office';
import { callerName, tool } from '../../../core/operation';
import type { Desk } from '../../../core/team/team';
import { gatekeeperOf } from '../approvals';
import { gates } from '..';
import { AuditLog } from '../audit-log';
import { requestApproval, reviewRequest } from '../operations';
import { decisionText, gateBriefing } from '../prompts';
import { planActions, planTool } from '../request';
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

  launcher.brief((desk) => [{ title: 'The gate', text: gateBriefing(desk, office.team.desks) }]);

  operations.handle(requestApproval, async (input, { caller, signal }) => {
    const { plan } = input;
    const desk = office.definition(callerName(caller)).name;
    const request = {
      desk,
      tool: planTool,
      input,
      text: plan,
      actions: planActions(plan),
    };
    return decisionText(await requests.decide(request, signal));
  });
  operations.handle(reviewRequest, ({ id, ...review }, { caller }) => {
    reviews.submit(callerName(caller), id, review);
    return 'Your verdict is recorded.';
  });

  const isGatekeeper = ({ name }: Desk): boolean => name === gatekeeperOf(office.team)?.name;
  operations.offer(tool(planTool, requestApproval, String));
  operations.offer(tool('review_request', reviewRequest, String), isGatekeeper);
}
