import { t } from '@vscode/l10n';
import { gist } from '../../base/excerpt';
import { authorLabel } from './labels';

/** What was decided, why and by whom. */
export interface Decision {
  id: string;
  /** What was decided, in one line. */
  title: string;
  /** Only a standing decision binds the team. A broken one has a `problem`. */
  status: 'standing' | 'proposed' | 'reopened' | 'superseded' | 'withdrawn' | 'broken';
  by?: string;
  /** Whether the grounds were checked, as against assumed. */
  verified: boolean;
  decided?: number;
  reopened?: number;
  /** When the user last confirmed it. */
  confirmed?: number;
  /** What a desk holds against it. It stands until the user has weighed that. */
  challenge?: string;
  /** The id of the decision whose place it takes, once it stands. */
  replaces?: string;
  /** The exchange that it came from. */
  exchange?: string;
  file: string;
  /** The reasoning, followed by all that was later brought against it. */
  body: string;
  problem?: string;
}

const maxBriefed = 200;

/** The standing decisions as a desk's briefing has them. `decisions` are newest first. */
export function briefingOn(decisions: readonly Decision[]): string | undefined {
  const standing = decisions.filter(({ status }) => status === 'standing');
  if (standing.length === 0) return undefined;
  const older = standing.length - maxBriefed;
  return [
    'Standing decisions. Follow them; if you find evidence against one, use reopen_decision. If the user changes one, use record_decision with replaces.',
    ...standing.slice(0, maxBriefed).map((decision) => `- ${decisionLine(decision)}`),
    ...(older > 0 ? [`${older} older ones also stand: use search.`] : []),
  ].join('\n');
}

export function decisionLine({ id, title, status, by, verified }: Decision): string {
  const facts = [status !== 'standing' && status, by, !verified && 'grounds not verified'];
  const about = facts.filter(Boolean).join(', ');
  return `${id}: ${title.slice(0, 300)}${about && ` (${about})`}`;
}

/** The decision that an answered question amounts to. */
export function decisionIn(exchange: {
  id: string;
  from: string;
  to: string;
  question: string;
  answer: string | null;
}): { title: string; why: string; exchange: string } {
  const { id, from, to, question } = exchange;
  const answer = exchange.answer ?? '';
  // An answer such as "Yes." means nothing without its question.
  const title = `${gist(question, 100)} → ${gist(answer, 190)}`;
  const why = [
    t('{0} asked:', authorLabel(from)),
    quoted(question),
    t('{0} answered:', to),
    quoted(answer),
  ].join('\n\n');
  return { title, why, exchange: id };
}

function quoted(text: string): string {
  const lines = text.slice(0, 15_000).trim().replace(/^/gm, '> ');
  return text.length > 15_000 ? `${lines} …` : lines;
}
