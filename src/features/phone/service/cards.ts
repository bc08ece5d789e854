import { createHash, randomBytes } from 'node:crypto';
import { t } from '@vscode/l10n';
import { InputError } from '../../../base/errors';
import { gist } from '../../../base/excerpt';
import type { Need } from '../../../core/needs/need';
import type { Office } from '../../../core/office/office';
import { maskFor, type Mask } from '../../secrets';
import { nextQuestion, viewOf, type CardView } from '../card';
import type { Card } from '../traffic';
import type { Chat, Outbox } from './outbox';

/** More cards than this at one time come as a list. */
const maxSentSingly = 3;
const maxListed = 20;
/** A new office takes a moment to raise its notices again. Their cards are not closed meanwhile. */
const settleMs = 5000;
const openMove = 'open';

interface Current extends CardView {
  need: Need;
  seal: string;
}

/** Keeps a card on the phone for each need, and carries out what is chosen there. */
export class Cards {
  private readonly inherited: Set<Card>;
  private readonly begunAt = performance.now();
  private isStale = true;

  constructor(
    private readonly office: Office,
    private readonly outbox: Outbox,
  ) {
    this.inherited = new Set(this.all);
  }

  readonly touch = (): void => {
    this.isStale = true;
  };

  /** Brings the cards in step with the needs. Not to be called while one is being sent. */
  review(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const needs = this.office.needs.list();
    const mask = maskFor(this.office.team);
    for (const card of this.all.filter(({ need }) => !needs.some(({ id }) => id === need))) {
      const mayReturn = this.inherited.has(card) && performance.now() - this.begunAt < settleMs;
      if (mayReturn) this.touch();
      else this.close(card);
    }
    for (const need of needs) this.update(need, mask);
    const fresh = this.all.filter(({ state }) => state === 'fresh');
    if (fresh.length > maxSentSingly) this.list(fresh);
    this.outbox.save();
  }

  /** Sends or edits one card that the phone does not have as it is. Tells if there was any. */
  async sendNext(chat: Chat): Promise<boolean> {
    const card = this.all.find(
      (each) => each.state !== 'listed' && each.shown !== each.nonce && this.needOf(each),
    );
    if (!card) return false;
    const current = this.currentOf(card);
    // The next review mends it.
    if (!current) return (this.isStale = true);
    const { nonce, message } = card;
    const buttons = current.moves.map(({ label }, index) => ({ label, data: `${nonce} ${index}` }));
    const outgoing = { parts: [...current.parts, ...current.notes], buttons };
    const isEdited = message !== undefined && (await this.outbox.edit(chat, message, outgoing));
    if (!isEdited) card.message = await this.outbox.send(chat, outgoing, current.need.desk);
    card.state = 'open';
    card.shown = nonce;
    this.outbox.save();
    return true;
  }

  press(data: string): void {
    const [name, move] = data.split(' ');
    const card = this.all.find((each) => (move === openMove ? each.id : each.nonce) === name);
    if (card && move === openMove) {
      card.state = 'open';
      return;
    }
    const current = card && this.currentOf(card);
    const made = current?.moves[Number(move)];
    if (!card || !current || !made) {
      throw new InputError(t('That has been answered, or has changed. Nothing was done.'));
    }
    if ('answer' in made) this.answer(card, current.need, made.answer, made.label);
    else this.settle(card, made.label, { choice: made.choice });
  }

  /** Whether a reply to this message is meant for a card that still waits. */
  isWaiting(message: string | undefined): boolean {
    return this.waitingIn(message) !== undefined;
  }

  reply(message: string | undefined, text: string): void {
    const { card, need } = this.waitingIn(message) ?? {};
    const choice = need?.choices.find(({ approves, isOneOff }) => approves && isOneOff);
    if (!card || !need || !choice) throw new InputError(t('Use the buttons to answer this.'));
    const shown = gist(maskFor(this.office.team)(text), 100);
    if (need.questions) this.answer(card, need, text, shown);
    else if (need.isRepliable) this.settle(card, shown, { choice: choice.id, reason: text });
    else throw new InputError(t('Use the buttons to answer this.'));
  }

  private get all(): Card[] {
    return this.outbox.traffic.cards;
  }

  private needOf(card: Card): Need | undefined {
    return this.office.needs.list().find(({ id }) => id === card.need);
  }

  /** A notice asks nothing, so a reply to it is a message to its desk. */
  private waitingIn(message: string | undefined): { card: Card; need: Need } | undefined {
    const card = this.all.find((each) => message !== undefined && each.message === message);
    const need = card && this.needOf(card);
    return need && need.kind !== 'notice' ? { card, need } : undefined;
  }

  /** Its need as it is now, provided that this is exactly what the card was made for. */
  private currentOf(card: Card): Current | undefined {
    const need = this.needOf(card);
    const current = need && sealed(need, card.answers, maskFor(this.office.team));
    return current?.seal === card.seal ? current : undefined;
  }

  private update(need: Need, mask: Mask): void {
    const card = this.all.find((each) => each.need === need.id);
    const { seal, parts, ahead } = sealed(need, card?.answers ?? {}, mask);
    if (card) card.chosen = undefined;
    if (card?.seal === seal) return;
    const made = { seal, parts, nonce: newNonce() };
    if (card) Object.assign(card, made);
    else this.all.push({ ...made, id: newNonce(), need: need.id, answers: {}, state: 'fresh' });
    if (ahead) this.outbox.add(ahead, { desk: need.desk });
  }

  private close(card: Card): void {
    const { message: replaces, parts, chosen } = card;
    this.all.splice(this.all.indexOf(card), 1);
    if (replaces === undefined) return;
    const text = chosen === undefined ? t('No longer waiting.') : `✓ ${chosen}`;
    this.outbox.traffic.outbox.push({ replaces, parts: [...parts, { text, style: 'bold' }] });
  }

  private list(cards: readonly Card[]): void {
    for (const card of cards) card.state = 'listed';
    for (let start = 0; start < cards.length; start += maxListed) {
      const buttons = cards.slice(start, start + maxListed).map(({ id, parts }) => ({
        label: gist(parts.map(({ text }) => text).join(' · '), 60),
        data: `${id} ${openMove}`,
      }));
      const text = t('{0} things wait for you. Press one to see it.', buttons.length);
      this.outbox.add([{ text, style: 'bold' }], { buttons });
    }
  }

  private answer(card: Card, need: Need, answer: string, shown: string): void {
    const asked = nextQuestion(need, card.answers)?.question ?? '';
    const answers = { ...card.answers, [asked]: answer };
    if (!nextQuestion(need, answers))
      return this.settle(card, shown, { choice: 'approve', answers });
    card.answers = answers;
    this.touch();
  }

  private settle(card: Card, shown: string, given: Parameters<Office['needs']['answer']>[1]): void {
    this.office.needs.answer(card.need, given);
    // Some choices leave the need waiting, and a second press must not make them again.
    Object.assign(card, { nonce: newNonce(), chosen: shown, answers: {} });
    this.inherited.delete(card);
    this.touch();
  }
}

/** Whether a button's data is that of one of these cards. */
export function isPressOn(cards: readonly Card[], data: string): boolean {
  const [name] = data.split(' ');
  return cards.some(({ nonce, id }) => name === nonce || name === id);
}

function sealed(need: Need, answers: Card['answers'], mask: Mask): Current {
  const view = viewOf(need, answers, mask);
  const bound = JSON.stringify([need.id, need.action, need.input, view]);
  return { ...view, need, seal: createHash('sha256').update(bound).digest('hex') };
}

function newNonce(): string {
  return randomBytes(12).toString('hex');
}
