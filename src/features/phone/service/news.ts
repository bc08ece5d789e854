import { t } from '@vscode/l10n';
import { dayOf, localMinute } from '../../../base/day';
import type { LiveDesk } from '../../../core/desk/desk';
import type { Outcome, Work } from '../../../core/desk/work';
import type { Exchange } from '../../../core/exchange/exchange';
import type { Office } from '../../../core/office/office';
import { user } from '../../../core/operation';
import { liveBoardOf, outcomeOf, type LiveBoard } from '../../queue';
import { maskFor } from '../../secrets';
import { dueText, openRows, showStatus, statusText, waitingIn, wantText } from '../../today';
import { phoneStore } from '../bot';
import type { Part } from '../message';
import { helpText, notStartedText } from '../wording';
import { teamName, type Outbox } from './outbox';

const statusLimits = { lines: 10, characters: 300 };

interface Item {
  key: string;
  desk?: string;
  parts: Part[];
}

/** What the phone hears of besides needs: desks' answers, finished goals, tasks and the digest. */
export class News {
  private isStale = true;

  constructor(
    private readonly office: Office,
    private readonly outbox: Outbox,
  ) {}

  readonly touch = (): void => {
    this.isStale = true;
  };

  /** What a desk says in the user's conversation goes to where the user last wrote from. */
  readonly onFinished = (desk: LiveDesk, work: Work, outcome: Outcome): void => {
    const { name, conversations } = desk;
    const isToUser = work.conversation === conversations.standing && work.message.kind !== 'chore';
    if (!outcome.ok || !outcome.text.trim() || !isToUser) return;
    if (!Object.hasOwn(this.outbox.traffic.talking, name)) return;
    this.outbox.add([{ text: name, style: 'bold' }, { text: outcome.text }], { desk: name });
    this.outbox.saveIfAble();
  };

  readonly onExchange = ({ from, to, at }: Exchange): void => {
    const { talking } = this.outbox.traffic;
    if (from === 'user' && at.queued > (talking[to] ?? Infinity))
      Reflect.deleteProperty(talking, to);
  };

  async review(): Promise<void> {
    if (this.isStale) this.tellOfBoard();
    this.isStale = false;
    await this.sendDigest();
    this.outbox.save();
  }

  private tellOfBoard(): void {
    const { traffic } = this.outbox;
    const board = liveBoardOf(this.office);
    const goals = finishedGoals(board);
    if (!traffic.told) {
      const text = t('Connected to {0}.', teamName(this.office.folder));
      this.outbox.add([{ text, style: 'bold' }, { text: helpText() }]);
      traffic.told = goals.map(({ key }) => key);
    }
    const told = new Set(traffic.told);
    for (const { key, parts, desk } of [...goals, ...usersTasks(board)]) {
      if (told.has(key)) continue;
      traffic.told.push(key);
      this.outbox.add(parts, { desk });
    }
  }

  private async sendDigest(): Promise<void> {
    const { traffic } = this.outbox;
    const day = dueDay(phoneStore(this.office.folder).read().digestAt);
    if (day === undefined || day === traffic.digestDay) return;
    traffic.digestDay = day;
    const text = await statusNow(this.office);
    this.outbox.add([{ text: t('Daily digest'), style: 'bold' }, { text }]);
  }
}

/** Today, once the time of its digest has come. */
function dueDay(digestAt: string | undefined): string | undefined {
  const now = Date.now();
  return digestAt !== undefined && localMinute(now).slice(-5) >= digestAt ? dayOf(now) : undefined;
}

export async function statusNow({ operations, team, lifetime }: Office): Promise<string> {
  const status = await operations.call(showStatus, {}, { caller: user });
  // A need's id is for the command line.
  const needs = status.needs.map((need) => ('choices' in need ? { ...need, id: '' } : need));
  // Half a key would no longer be known for one, so it is masked before it is cut.
  const text = statusText(maskFor(team)({ ...status, needs }), statusLimits);
  const { isStarted, runningOn } = lifetime;
  if (isStarted) return text;
  return `${runningOn === undefined ? notStartedText() : t('Running on {0}', runningOn)}\n\n${text}`;
}

function finishedGoals(board: LiveBoard): Item[] {
  return board.tickets
    .filter((ticket) => ticket.status === 'done' && board.childrenOf(ticket).length > 0)
    .map((goal) => {
      const steps = board
        .childrenOf(goal)
        .filter(({ status }) => status === 'done')
        .map(({ title, summary }) => `• ${[title, summary].filter(Boolean).join(': ')}`);
      return {
        key: `goal ${goal.id} ${goal.finished ?? ''}`,
        desk: goal.owner ?? undefined,
        parts: [
          { text: t('Goal finished: {0}', goal.title), style: 'bold' },
          { text: outcomeOf(goal) ?? '' },
          { text: steps.join('\n') },
        ],
      };
    });
}

/** What waits for the user on the board, and is no need. */
function usersTasks(board: LiveBoard): Item[] {
  return waitingIn([], openRows(board), board.decisions).flatMap((waiting) => {
    const isTask = waiting.kind === 'ticket' && waiting.wants === 'task';
    if (!isTask && waiting.kind !== 'decision') return [];
    const { kind, id, title } = waiting;
    const facts = [title, wantText(waiting), isTask && dueText(waiting)];
    return { key: `${kind} ${id}`, parts: [{ text: facts.filter(Boolean).join(' · ') }] };
  });
}
