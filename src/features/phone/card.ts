import { t } from '@vscode/l10n';
import { gist } from '../../base/excerpt';
import { keyMask } from '../../base/keys';
import type { Question } from '../../core/agent/tool-use';
import type { Fact, Need } from '../../core/needs/need';
import type { Mask } from '../secrets';
import { headingOf } from '../today';
import { maxLength, textOf, type Part } from './message';

/** What a button does: it takes a choice, or answers the question that is shown. */
export type Move = { label: string } & ({ choice: string } | { answer: string });

export interface CardView {
  /** The first is the heading. */
  parts: Part[];
  /** What stands below them while it waits. */
  notes: Part[];
  moves: Move[];
  /** The whole of a question that is too long for its card, to be sent ahead of it. */
  ahead?: Part[];
}

/** The rest of a message is for the notes below a card. */
const room = maxLength - 400;
const shortFactLength = 400;
const maxOptions = 20;

/** A need as the phone shows it, with only the moves that may be made there. */
export function viewOf(given: Need, answers: Record<string, string>, mask: Mask): CardView {
  const need = withoutLastingTerms(given);
  const question = nextQuestion(need, answers);
  const whole = partsOf(mask(need), mask(question));
  const fits = (parts: Part[]): boolean => textOf(parts).length <= room;
  const parts = fits(whole) ? whole : partsOf(withShortFacts(need, mask), mask(question));
  const isQuestion = need.kind === 'question';
  const bar = isQuestion ? undefined : barToApproving(parts, fits(parts));

  const offered = need.choices.filter(({ isOneOff, approves }) => isOneOff && !(approves && bar));
  const isAnswerable = question && offered.some(({ approves }) => approves);
  const options = isAnswerable ? question.options.slice(0, maxOptions) : [];
  const moves = [
    ...options.map(({ label }) => ({ label, answer: label })),
    ...offered
      .filter(({ approves }) => !(question && approves))
      .map(({ id, label }) => ({ label, choice: id })),
  ];
  const isApprovable = need.choices.some(({ approves }) => approves);
  const notes = [
    isApprovable && bar,
    !bar && offered.length < need.choices.length && t('The other choices are in the editor.'),
    (isAnswerable ?? need.isRepliable) && t('Reply to this message to answer in your own words.'),
  ];
  return {
    parts: fits(parts) ? parts : startOf(parts),
    notes: notes.flatMap((text) => (text ? { text } : [])),
    moves: moves.map((move) => ({ ...move, label: gist(mask(move.label), 60) })),
    ahead: isQuestion && !fits(parts) ? whole : undefined,
  };
}

export function nextQuestion(need: Need, answers: Record<string, string>): Question | undefined {
  return need.questions?.find(({ question }) => !Object.hasOwn(answers, question));
}

/** Nobody can vouch for what they were not shown, and a mask may hide more than a key. */
function barToApproving(parts: readonly Part[], isWhole: boolean): string | undefined {
  if (!isWhole) return t('This is too long to show whole. It can be approved only in the editor.');
  return textOf(parts).includes(keyMask)
    ? t('A key is hidden here. It can be approved only in the editor.')
    : undefined;
}

function partsOf(need: Need, question?: Question): Part[] {
  const { action, facts = [] } = need;
  const heading = headingOf(question ? { ...need, title: t('A question') } : need);
  const options = question?.options.map(
    ({ label, description }) => `• ${[label, description].filter(Boolean).join(': ')}`,
  );
  const parts: Part[] = [
    { text: heading, style: 'bold' },
    { text: question?.question ?? '' },
    { text: options?.join('\n') ?? '' },
    { text: action ?? '', style: 'code' },
    ...facts.map(({ label, text }) => ({ text: `${label}: ${text}` })),
  ];
  return parts
    .map((part) => ({ ...part, text: visible(part.text) }))
    .filter(({ text }) => text.trim());
}

/** A fact that is named for a choice tells what that would allow, and here it cannot be chosen. */
function withoutLastingTerms(need: Need): Need {
  const lasting = need.choices.filter(({ isOneOff }) => !isOneOff).map(({ label }) => label);
  return { ...need, facts: need.facts?.filter(({ label }) => !lasting.includes(label)) };
}

/** Shortens what is said about the action, and never what the action is given. */
function withShortFacts(need: Need, mask: Mask): Need {
  const input = JSON.stringify(need.input ?? {});
  const shortened = (fact: Fact): Fact => {
    const masked = mask(fact);
    const isInput = input.includes(JSON.stringify(fact.text));
    return isInput ? masked : { ...masked, text: gist(masked.text, shortFactLength) };
  };
  return { ...mask(need), facts: need.facts?.map(shortened) };
}

/** Of what does not fit, the start of the first few parts. */
function startOf(parts: readonly Part[]): Part[] {
  return parts.slice(0, 4).map((part) => ({ ...part, text: gist(part.text, room / 5) }));
}

/** Spells out the characters that would hide or reorder what stands beside them. */
function visible(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(
      /[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Cs}]/gu,
      (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}
