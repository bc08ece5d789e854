import { t } from '@vscode/l10n';
import type { Reply } from '../../agents/claude/scripted/model';
import type { ModelRequest } from '../../agents/claude/scripted/request';
import { askDesk, deskTool, rehearsalScript, textIn } from './script';
import { storyScript } from './story';

/* The model of a rehearsed team. It tells the sample's story, plays each part that the office asks
 * of a desk, and takes any other ticket's steps from lines such as "- ask content: Which teas sell?". */

export function tourScript(request: ModelRequest): Reply {
  const { prompt, calls } = request;
  const note = prompt.slice(prompt.lastIndexOf('\n[Desks] '));
  const isHousekeeping = note.includes('Call `update_handoff` once');
  const told = isHousekeeping ? undefined : storyScript(request);
  if (told !== undefined) return told;
  const plan = planFor(note, textIn(prompt), request.system);
  if (!plan) return rehearsalScript(request);
  const last = calls.at(-1);
  if (last && /^(Denied|Not approved)/.test(last.text)) return blocked(note, last.text);
  const next =
    last?.tool.endsWith('update_ticket') && ticketIn(note) ? undefined : plan[calls.length];
  return next ?? t('{0} (rehearsal)', closingWords(last));
}

/** What the office answers about a ticket is written for a model, and no model would repeat it. */
function closingWords(last: ModelRequest['calls'][number] | undefined): string {
  if (!last?.tool.endsWith('update_ticket')) return last?.text ?? t('That is done.');
  const [, status, owner = ''] =
    /^\S+ \[(\w+), (?:(?:urgent|high|low), )?([^,\]]+)/.exec(last.text) ?? [];
  return status === 'open' ? t('I have given it to {0}.', owner) : t('I cannot go on with it.');
}

/** The tool calls for this turn, in order. */
function planFor(note: string, text: string, system: string): Reply[] | undefined {
  const review = /Gate request (\S+) waits for your review/.exec(note)?.[1];
  if (review) {
    const reason = t('The plan names what goes out, and it can be taken down again.');
    return [deskTool('review_request', { id: review, verdict: 'approve', reason })];
  }
  if (note.includes('The tickets above have no owner')) {
    return [...text.matchAll(/^(\S+) \[.*no owner\] (.*)$/gm)].map(([, id, title = '']) =>
      deskTool('update_ticket', { id, owner: closestPeer(title, system) }),
    );
  }
  const done = [t('Finished a piece of work in rehearsal')];
  if (note.includes('Call `update_handoff` once')) {
    return [deskTool('update_handoff', { done })];
  }
  const id = ticketIn(note);
  if (id === undefined) return undefined;
  const steps = note.includes('You ended your turn') ? [] : text.split('\n').flatMap(stepIn);
  return [
    ...steps,
    deskTool('finish_ticket', { id, evidence: t('Rehearsed: no real work was done.'), done }),
  ];
}

function stepIn(line: string): Reply[] {
  const [, verb, to = '', text = ''] =
    /^- (ask|request approval|delegate) ?(.*?): (.+)/.exec(line) ?? [];
  if (verb === 'ask') return [askDesk(to, text)];
  if (verb === 'delegate') return [deskTool('delegate', { task: text, waitMinutes: 60 })];
  return verb ? [deskTool('request_approval', { plan: text })] : [];
}

function ticketIn(note: string): string | undefined {
  return /ticket(?: above)?, id "(.*?)"/.exec(note)?.[1];
}

function blocked(note: string, reason: string): Reply {
  return deskTool('update_ticket', {
    id: ticketIn(note),
    status: 'blocked',
    reason,
    waitingOn: 'user',
  });
}

/** The peer whose line in the briefing shares the most words with `title`. */
function closestPeer(title: string, system: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]{4,}|\P{ASCII}{2}/gu) ?? [];
  const peers = /^Your peers:\n((?:- .*\n)+)/m.exec(system)?.[1]?.trim().split('\n') ?? [];
  const shared = (line: string): number =>
    words.filter((word) => line.toLowerCase().includes(word)).length;
  const best = peers.toSorted((a, b) => shared(b) - shared(a))[0];
  return /^- ([^:]+)/.exec(best ?? '')?.[1] ?? 'user';
}
