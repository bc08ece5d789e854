import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import type { Exchange } from '../../core/exchange/exchange';
import type { Exchanges } from '../../core/exchange/exchanges';
import type { Question } from '../../core/exchange/open';
import {
  ask,
  askTool,
  exchangesTopic,
  reply,
  replyTool,
  retry,
  send,
  withdraw,
} from '../../core/exchange/operations';
import { meansUser } from '../../core/exchange/user';
import { callerName, type Caller } from '../../core/operation';
import type { Desk } from '../../core/team/team';
import type { Office } from '../../core/office/office';
import { followDesks } from '../../core/office/delivery';
import type { OperationRegistry } from '../../core/office/operation-registry';

const defaultWaitSeconds = 600;

type Resolve = (name: string, asker?: string) => Desk;

export function joinExchanges(office: Office): void {
  const { exchanges, operations, roster, needs } = office;
  const resolve: Resolve = (name, asker) => office.definition(name, asker);
  followDesks(exchanges, roster);
  offerAsking(operations, exchanges, resolve);
  publishExchanges(office);

  operations.handle(send, ({ to, text, now }, { caller }) => {
    const isUrgent = caller.kind === 'desk' ? undefined : now;
    return { id: exchanges.send({ ...questionFrom(caller, to, text, resolve), isUrgent }).id };
  });
  operations.handle(withdraw, ({ id }) => exchanges.withdraw(id));
  operations.handle(retry, ({ id }) => ({ id: exchanges.retry(id).id }));

  exchanges.on('runaway', ({ from, to }) => {
    needs.tell({
      desk: from,
      title: t('{0} and {1} kept asking, so they were stopped.', from, to),
    });
  });
  const failures = needs.notices('failed-message');
  exchanges.on('lost', ({ id, to, question, reason = '' }) => {
    const title = t('A message to this desk failed. {0}', reason);
    failures.tell({ key: id, desk: to, title, action: question.slice(0, 500) });
  });
  exchanges.on('change', ({ id, retriedAs }) => {
    if (retriedAs) failures.withdraw(id);
  });
}

/** Gives desks `ask` and `reply`. */
export function offerAsking(
  operations: OperationRegistry,
  exchanges: Exchanges,
  resolve: Resolve,
): void {
  operations.handle(ask, ({ to, question, choices, timeoutSeconds = defaultWaitSeconds }, call) => {
    if (meansUser(to) && call.caller.kind === 'desk') {
      const from = call.caller.name;
      const { id } = exchanges.askUser({ from, question, choices, askCallId: call.toolCallId });
      return { id, to: 'user', status: 'pending' as const, reason: '' };
    }
    const wait = { ...call, timeoutMs: timeoutSeconds * 1000 };
    return exchanges.ask(questionFrom(call.caller, to, question, resolve), wait);
  });
  operations.handle(reply, ({ id, answer, decline }, { caller, toolCallId }) => {
    exchanges.reply(callerName(caller), id, answer, decline, toolCallId);
  });
  operations.offer(askTool);
  operations.offer(replyTool);
}

function questionFrom(caller: Caller, to: string, question: string, resolve: Resolve): Question {
  if (meansUser(to)) throw new InputError(t('"user" is no desk. Only desks can ask the user.'));
  const asker = caller.kind === 'desk' ? resolve(caller.name).name : undefined;
  const from = asker ?? caller.kind;
  return { from, fromDesk: asker !== undefined, to: resolve(to, asker).name, question };
}

function publishExchanges({ exchanges, roster, topics }: Office): void {
  const changed = new Map<string, Exchange>();
  exchanges.on('change', (exchange) => changed.set(exchange.id, exchange));
  roster.on('change', () => {
    if (changed.size === 0) return;
    topics.publish(exchangesTopic, [...changed.values()]);
    changed.clear();
  });
}
