import { gist } from '../../base/excerpt';
import type { BriefingPart } from '../agent/spec';
import type { Desk, Team } from '../team/team';

const maxDescription = 160;
const maxPeersDescribed = 40;

const rules = `- To get something from another desk, call \`ask\`. It wakes the desk and returns the answer. Use \`ask\` and \`reply\` wherever your instructions say SendMessage, or tell you to message or delegate to a desk. Never poll.
- The other desk sees only your question, so make it complete in itself.
- When you hand over work, say what must be true for it to be done.
- Report failure as failure. If no answer came, say so.
- Never fill a gap by guessing: ask, or say what you do not know. For what only the user can know or decide, \`ask\` "user", with choices if there are any.
- Write in the language of the user, or else of the ticket or your instructions. Notes from Desks are in English whatever the user reads, so do not follow their language.`;

/** Who a desk is, who its peers are, and how the team works. */
export function teamBriefing(team: Team, desk: Desk): BriefingPart {
  const peers = team.desks.filter(({ name }) => name !== desk.name);
  const list = peers.map(({ name, description }) =>
    peers.length > maxPeersDescribed
      ? `- ${name}`
      : `- ${name}: ${gist(description, maxDescription)}`,
  );
  const text = [
    `You are the desk "${desk.name}". You are one of a standing team of named agents that work for one user.`,
    peers.length > 0 ? `Your peers:\n${list.join('\n')}` : 'You have no peers yet.',
    `Working rules:\n${rules}`,
  ].join('\n\n');
  return { title: 'Your team', text };
}

export function joinBriefing(parts: readonly BriefingPart[]): string {
  return parts.map(({ title, text }) => `# ${title}\n\n${text}`).join('\n\n');
}
