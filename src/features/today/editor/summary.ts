import { isRecord } from '../../../base/validate';
import type { Choice, Need } from '../../../core/needs/need';
import type { Waiting } from '../waiting';

export const needIcons: Record<Waiting['kind'], string> = {
  ticket: 'tasklist',
  decision: 'law',
  permission: 'unlock',
  question: 'question',
  gate: 'shield',
  notice: 'info',
};

/** Tells apart all that waits. Tickets' ids may repeat, and their files do not. */
export function keyOf(waiting: Waiting): string {
  return 'file' in waiting ? waiting.file : waiting.id;
}

/**
 * The choice that a notification may offer. A notification cuts long text short and runs lines
 * together, and nobody should approve what they could not read.
 */
export function quickChoice(need: Need): Choice | undefined {
  const isTitleAlone = need.kind === 'notice' && need.action === undefined && !need.facts?.length;
  const isShownWhole =
    need.kind === 'permission' &&
    (isCommand(need) || !need.facts?.length) &&
    need.action !== undefined &&
    /^[^\p{C}\p{Zl}\p{Zp}]{1,100}$/u.test(need.action);
  return isTitleAlone || isShownWhole ? need.choices.find((choice) => choice.approves) : undefined;
}

function isCommand({ input, action }: Need): boolean {
  return isRecord(input) && input.command === action;
}

/** Where several desks ask leave for the same thing, the first speaks for all until it is answered. */
export function withoutRepeats(needs: readonly Need[]): Need[] {
  const firsts = new Map<string, Need>();
  for (const need of needs) {
    const key = need.kind === 'permission' ? `${need.title}\n${need.action ?? ''}` : need.id;
    if (!firsts.has(key)) firsts.set(key, need);
  }
  return [...firsts.values()];
}

/** Spells out the characters that would hide or reorder part of an action. */
export function withHiddenShown(action: string): string {
  return action.replace(
    /(?![\n\t]|\r\n)[\p{Cc}\p{Bidi_Control}]/gu,
    (hidden) => `<U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
  );
}
