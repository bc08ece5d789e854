export { blocksOn, byUrgency } from './blocks';
export { Board } from './board';
export { handedBackNeeds } from './board-notice';
export { describeAgenda } from './cli/agenda';
export { computerId, isElsewhere } from './computer';
export type { Decision } from './decision';
export { timeOf } from './fields';
export { finishTimes } from './finishes';
export { progressOf } from './goals';
export type { MergeVerdict, Workplace } from './isolation';
export { decisionStatusLabel, progressLabel, proofLabel } from './labels';
export { Layout } from './layout';
export type { CheckResult } from './lifecycle';
export { LiveBoard } from './live-board';
export { liveBoardOf, ticketsIn } from './live-boards';
export { awaitsMerge } from './machine/merge';
export type { CheckVerdict } from './machine/state';
export { mergeTicket, type Side, type TicketClash } from './merge-ticket';
export { settleDecision } from './operations/decisions';
export { addTicket, proveTicket, updateTicket } from './operations/tickets';
export {
  listDecisionsTool,
  listTicketsTool,
  queueTools,
  showDecisionTool,
  showTicketTool,
} from './operations/tools';
export { outcomeOf } from './outcome';
export { statusText } from './prompts';
export type { Place } from './read-ticket';
export type { Tracked } from './service/tickets';
export { isLate, needsUser, rowsOf } from './standing';
export {
  identityOf,
  subjectOf,
  theUser,
  ticketIdIn,
  type Card,
  type Proof,
  type Row,
  type Ticket,
  isHeldForGood,
} from './ticket';
export { TicketCosts } from './ticket-costs';
export { isClosed } from './vocabulary';
export { boardLock } from './write';
