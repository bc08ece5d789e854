import { gist } from '../../base/excerpt';
import type { Briefing } from './briefing';
import type { Conversations } from './conversations';
import type { News } from './news';
import type { DeskProcess } from './process';
import { steeringNote } from './steering';
import type { Prompt, QueuedPrompt } from './work';

interface Knowledge {
  conversations: Conversations;
  news: News;
  briefing?: Briefing;
}

/** Hands a process a prompt, with all that its conversation has yet to hear. */
export function sendWithNews(
  process: DeskProcess,
  queued: QueuedPrompt,
  { conversations, news, briefing }: Knowledge,
): void {
  const { prompt, work } = queued;
  // First, since what is taken below counts as told.
  prompt.onSending?.();
  if (prompt.isCompaction) return process.send(queued);
  const { steered } = work;
  const changes = briefing?.takeChanges();
  const notes = [
    prompt.note,
    steered && steeringNote(process.background.awaitsSubagent(steered)),
    news.take(process.conversation),
    changes,
  ];
  process.send({ ...queued, prompt: { ...prompt, note: notes.filter(Boolean).join('\n\n') } });
  if (steered && process.conversation !== conversations.standing)
    keepStandingInformed(prompt, news, conversations.standing);
}

/** The user takes all that they write to a desk for one conversation. */
function keepStandingInformed({ from, text }: Prompt, news: News, standing: string): void {
  if (from !== 'user') return;
  const words = JSON.stringify(gist(text, 1000));
  news.addOnlyFor(standing, `The user wrote this to you during other work: ${words}`);
}
