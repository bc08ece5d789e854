import { gist } from '../../base/excerpt';
import type { BriefingPart } from '../agent/spec';
import type { Desk, Team } from '../team/team';

const maxDescription = 160;
const maxPeersDescribed = 40;

const rules = `- To get something from another desk, \`ask\` it, also where your instructions say SendMessage, message or delegate. It sees only your question: make that complete, and say what counts as done. Never poll.
- Never guess, and report failure as failure. For what only the user can know or decide, \`ask\` "user".
- Write in the language of the user or the ticket, not that of notes from Desks.`;

/** Who a desk is, who its peers are, and how the team works. */
export function teamBriefing(team: Team, desk: Desk): BriefingPart {
  const peers = team.desks.filter(({ name }) => name !== desk.name);
  const list = peers.map(({ name, description }) =>
    peers.length > maxPeersDescribed
      ? `- ${name}`
      : `- ${name}: ${gist(description, maxDescription)}`,
  );
  const text = [
    `You are the desk "${desk.name}". You are one of a team of agents that work for one user.`,
    peers.length > 0 ? `Your peers:\n${list.join('\n')}` : 'You have no peers yet.',
    rules,
  ].join('\n\n');
  return { title: 'Your team', text };
}
