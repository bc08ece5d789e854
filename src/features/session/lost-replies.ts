import { setImmediate as nextTurn } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { messagingEventsIn, type Fate } from '../../agents/claude/messaging';
import { subagentTypeOf, transcriptsOf, type Transcript } from '../../agents/claude/transcripts';
import { findDesk, nearMatch } from '../../core/team/names';
import type { Team } from '../../core/team/team';

type Kind =
  | Exclude<Fate, 'released'>
  | 'held-then-delivered'
  | 'unnamed-asker'
  | 'desk'
  | 'messaging-off'
  | 'misspelt'
  | 'not-running';

/** A SendMessage that did not arrive, or not at once. */
export interface LostReply {
  kind: Kind;
  at?: number;
  session: string;
  from: string;
  to: string;
  /** What was sent, so that it can still be passed on. */
  text: string;
  cause: string;
  fix: string;
}

interface Attempt extends Omit<LostReply, 'kind' | 'cause' | 'fix'> {
  id?: string;
  fate?: Fate;
  unreachable?: { reachesSessions: boolean };
  bySubagent: boolean;
}

const builtInSubagents = ['general-purpose', 'Explore', 'Plan', 'claude'];

/** Explains each lost message in the folder's transcripts, newest first. */
export async function diagnoseLostReplies(
  team: Team,
): Promise<{ transcripts: number; lost: LostReply[] }> {
  const transcripts = transcriptsOf(team.folder);
  const attempts = new Map<string, Attempt>();
  const received = new Set<string>();
  const sessionNames = new Set<string>();
  for (const transcript of transcripts) {
    collect(transcript, attempts, received, sessionNames);
    await nextTurn();
  }

  const subagents = new Set(
    transcripts.flatMap((one) =>
      one.subagent ? `${one.session} ${subagentTypeOf(one) ?? ''}` : [],
    ),
  );
  const names = [...sessionNames, ...team.desks.map(({ name }) => name)];
  const kindOf = ({
    to,
    id = '',
    fate,
    unreachable,
    bySubagent,
    session,
  }: Attempt): Kind | undefined => {
    if (fate) return fate === 'released' || received.has(id) ? 'held-then-delivered' : fate;
    if (!unreachable) return undefined;
    if (builtInSubagents.includes(to) || (bySubagent && subagents.has(`${session} ${to}`)))
      return 'unnamed-asker';
    if (!unreachable.reachesSessions) return 'messaging-off';
    if (findDesk(team, to)) return 'desk';
    return !sessionNames.has(to) && nearMatch(to, names) ? 'misspelt' : 'not-running';
  };
  const lost = [...attempts.values()].flatMap((attempt): LostReply[] => {
    const kind = kindOf(attempt);
    if (!kind) return [];
    const { at, session, from, to, text } = attempt;
    const [cause, fix] = explain(kind, to, kind === 'misspelt' ? nearMatch(to, names) : undefined);
    return [{ kind, at, session, from, to, text, cause, fix }];
  });
  return { transcripts: transcripts.length, lost: lost.sort((a, b) => (b.at ?? 0) - (a.at ?? 0)) };
}

/** Attempts are kept by the id of their tool call, since a forked session repeats its records. */
function collect(
  transcript: Transcript,
  attempts: Map<string, Attempt>,
  received: Set<string>,
  sessionNames: Set<string>,
): void {
  const { file, session, subagent } = transcript;
  const sent = new Map<string | undefined, Attempt>();
  let from = (subagent && subagentTypeOf(transcript)) || session.slice(0, 8);
  for (const event of messagingEventsIn(file)) {
    const attempt = 'call' in event ? attempts.get(event.call) : undefined;
    switch (event.type) {
      case 'named':
        from = event.name;
        sessionNames.add(from);
        break;
      case 'received':
        received.add(event.id);
        break;
      case 'sending': {
        const { at, to, text } = event;
        if (!attempt)
          attempts.set(event.call, { at, session, from, to, text, bySubagent: !!subagent });
        break;
      }
      case 'sent':
        if (!attempt) break;
        attempt.id = event.id;
        // A notice that names no message is about the latest.
        sent.set(event.id, attempt).set(undefined, attempt);
        break;
      case 'unreachable':
        if (attempt) attempt.unreachable = event;
        break;
      case 'notice': {
        const noticed = sent.get(event.id);
        if (noticed) noticed.fate = event.fate;
      }
    }
  }
}

function explain(kind: Kind, to: string, near = ''): [cause: string, fix: string] {
  const useAsk = t(
    'Connect Claude Code, and have the session use the "ask" tool, which wakes a desk and returns its answer.',
  );
  const matchModes = t(
    'Run both sessions in the same permission mode, or set "crossSessionInbound": "accept" in the settings of both.',
  );
  switch (kind) {
    case 'unnamed-asker':
      return [
        t(
          'The reply went to "{0}", which is a type of subagent. The asker was started without a name, so it had no address.',
          to,
        ),
        t('Give the asking subagent a name when it is started, or update Claude Code.'),
      ];
    case 'messaging-off':
      return [
        t(
          'No subagent was named "{0}", and that Claude Code could not message other sessions: its version or provider lacks it.',
          to,
        ),
        useAsk,
      ];
    case 'desk':
      return [
        t(
          '"{0}" is a desk. No session of that name was running, and SendMessage neither wakes one nor queues.',
          to,
        ),
        useAsk,
      ];
    case 'misspelt':
      return [
        t('No session was named "{0}".', to),
        t('The name is probably "{0}". Correct it in the instructions of the sender.', near),
      ];
    case 'not-running':
      return [
        t('No session named "{0}" was running, and SendMessage does not queue.', to),
        t('Start it first with "claude --name", or make it a desk, which is woken when asked.'),
      ];
    case 'held':
      return [
        t(
          '"{0}" held the message for approval, usually because the two sessions run in different permission modes. The sender was told "success" at first.',
          to,
        ),
        matchModes,
      ];
    case 'held-then-delivered':
      return [t('"{0}" held the message, and got it only after approval.', to), matchModes];
    case 'expired':
      return [t('"{0}" held the message, and nobody approved it in time.', to), matchModes];
    case 'denied':
      return [t('"{0}" held the message, and it was then denied there.', to), matchModes];
    case 'refused':
      return [
        t('"{0}" refuses messages from other sessions, as every desk does.', to),
        t(
          'For a desk, use the "ask" tool. For a session, set "crossSessionInbound": "accept" in its settings.',
        ),
      ];
    case 'dropped':
      return [
        t('"{0}" dropped the message: it was a repeat, or too many came too quickly.', to),
        t('Send one message, and wait for its answer.'),
      ];
  }
}

/** The findings as plain text. */
export function formatLostReplies({
  transcripts,
  lost,
}: {
  transcripts: number;
  lost: LostReply[];
}): string {
  const summary = t('Transcripts read: {0}. Lost or held messages: {1}.', transcripts, lost.length);
  const entries = lost.map(({ at, from, to, text, cause, fix }) =>
    [
      `${at ? new Date(at).toLocaleString() : ''}  ${from} → ${to}`.trim(),
      `  ${t('Why: {0}', cause)}`,
      `  ${t('Fix: {0}', fix)}`,
      text.replace(/^/gm, '  > '),
    ].join('\n'),
  );
  return [summary, ...entries].join('\n\n');
}
