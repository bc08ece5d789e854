import { t } from '@vscode/l10n';
import { explained, InputError, messageOf, Refusal } from '../../base/errors';
import { keyFor, setFields, withFrontMatter } from '../../base/front-matter';
import { editText, readText } from '../../base/text';
import { maxTicketBytes } from './board';
import { readBody } from './body';
import type { Decision } from './decision';
import { withEdits, withNote, type Note } from './edit-ticket';
import { flagOf, keysOf, readPage, stamp, textOf, timeOf } from './fields';
import type { Layout } from './layout';
import { brokenTicket, readTicket } from './read-ticket';
import { idKey, type Ticket } from './ticket';
import { statusOf } from './vocabulary';
import { createPage } from './write';

export interface NewDecision {
  title: string;
  why: string;
  by: string;
  verified: boolean;
  exchange?: string;
  replaces?: string;
  status: 'standing' | 'proposed';
}

/** Newest first. */
export function loadDecisions(layout: Layout): Decision[] {
  return layout
    .list(layout.decisions)
    .flatMap(({ file }) => {
      try {
        const text = readText(layout.inside(file), maxTicketBytes);
        return text === undefined ? [] : readDecision(text, file);
      } catch (error) {
        return decisionFrom(brokenTicket({ file, folders: [] }, messageOf(error)), {});
      }
    })
    .sort((a, b) => (b.decided ?? 0) - (a.decided ?? 0));
}

export function requireDecision(layout: Layout, id: string): Decision {
  const [decision, ...others] = loadDecisions(layout).filter(
    (known) => known.file === id || idKey(known.id) === idKey(id),
  );
  if (!decision) throw new InputError(t('There is no decision "{0}".', id));
  if (others.length === 0) return decision;
  const files = [decision, ...others].map(({ file }) => file).join(', ');
  throw new InputError(t('Several decisions have the id "{0}". Name its file: {1}', id, files));
}

export function createDecision(
  layout: Layout,
  { title, why, status, ...more }: NewDecision,
): Decision {
  const fields = { title, status, date: stamp(Date.now()), ...more };
  const { file, text } = createPage(layout, layout.decisions, {
    name: title,
    idPrefix: 'd-',
    textFor: (id) => withFrontMatter({ id, ...fields }, `\n## ${t('Why')}\n\n${why.trim()}\n`),
  });
  return readDecision(text, file);
}

/** Gives a decision another status, or a challenge. Its reasoning stays, and the note goes below it. */
export async function moveDecision(
  layout: Layout,
  { file }: Decision,
  status: 'standing' | 'reopened' | 'superseded' | 'withdrawn' | 'challenged',
  note: Note,
): Promise<Decision> {
  const now = Date.now();
  const text = await editText(layout.inside(file), (before) => {
    if (before === undefined) throw new Refusal(t('{0} has just been removed.', file));
    const { problem } = readDecision(before, file);
    if (problem) throw new InputError(problem);
    const when = {
      challenged: undefined,
      [status === 'standing' ? 'confirmed' : status]: stamp(now),
    };
    const moved = status === 'challenged' ? before : withEdits(before, { status }, file);
    return withNote(setFields(moved, when, file), note, now);
  }).catch((error: unknown) => {
    throw explained(error, file);
  });
  return readDecision(text, file);
}

/** A decision's file is laid out like a ticket's, and is read as leniently. */
function readDecision(text: string, file: string): Decision {
  const page = readPage(text);
  return decisionFrom(readTicket(text, { file, folders: [] }), 'fields' in page ? page.fields : {});
}

function decisionFrom(page: Ticket, fields: Record<string, unknown>): Decision {
  const { id, title, by, created, file, body, problem, statusWord = '' } = page;
  const challenge = fields.challenged === undefined ? undefined : readBody(body).log.at(-1);
  return {
    id,
    title,
    status: problem ? 'broken' : decisionStatus(statusWord),
    by,
    verified: flagOf(fields[keysOf(fields).verified ?? 'verified']) ?? false,
    decided: created,
    reopened: timeOf(fields[keyFor(fields, 'reopened')]),
    confirmed: timeOf(fields.confirmed),
    challenge: challenge && `${challenge.by}: ${challenge.text}`,
    replaces: textOf(fields.replaces),
    exchange: textOf(fields.exchange),
    file,
    body,
    problem,
  };
}

/** A word that is not known to mean "in force" binds nobody. */
function decisionStatus(word: string): Decision['status'] {
  if (/^(?:|standing|accepted|approved|decided|active|확정|결정|決定|承認)$/i.test(word)) {
    return 'standing';
  }
  if (/^reopened/i.test(word)) return 'reopened';
  if (/^(?:withdrawn|철회|撤回)/i.test(word)) return 'withdrawn';
  const isRetired = /^(?:superseded|replaced|rejected|deprecated|대체|폐지|廃止)/i.test(word);
  return isRetired || statusOf(word) === 'dropped' ? 'superseded' : 'proposed';
}
