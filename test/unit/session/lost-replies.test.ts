import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diagnoseLostReplies } from '../../../src/features/session/lost-replies';
import { claudeConfigFolder } from '../../../src/core/team/discovery';
import { loadTeam } from '../../../src/core/team/team';
import { agent, scratchFolder } from '../../support/folder';
import { transcriptIn } from '../../support/transcript';

function sender(folder: string) {
  const { say, file } = transcriptIn(claudeConfigFolder(), folder);
  const call = (name: string, to: string, result: object) => {
    const id = randomUUID();
    say('assistant', [{ type: 'tool_use', id, name, input: { to, message: `For ${to}` } }]);
    say('user', [{ type: 'tool_result', tool_use_id: id, content: JSON.stringify(result) }]);
  };
  return {
    unreachable(to: string, advice = 'Use ListAgents.', tool = 'SendMessage') {
      call(tool, to, {
        success: false,
        message: `No agent named '${to}' is reachable.\n${advice}`,
      });
    },
    sent(to: string, ...fates: string[]) {
      const id = randomUUID();
      call('SendMessage', to, { success: true, msg_id: id });
      for (const fate of fates) {
        const content = `[Cross-session delivery notice] Your message to another session was ${fate} (msg_id: ${id}). It may be released or denied.`;
        appendFileSync(file, `${JSON.stringify({ type: 'queue-operation', content })}\n`);
      }
      return id;
    },
  };
}

test('each lost or held message gets its own cause, and a delivered one is not listed', async () => {
  using folder = scratchFolder(agent('team-lead'));
  const session = sender(folder.path);
  for (const to of ['general-purpose', 'team-lead', 'team_lead', 'nobody']) session.unreachable(to);
  session.unreachable(
    'old',
    "Check the spelling, or use the agent ID from a background agent's spawn result.",
  );
  session.unreachable('quoted', '', 'Bash');
  session.sent('fine');
  session.sent('a', 'held by that session');
  session.sent('b', 'held by that session', 'not approved before expiry');
  session.sent('c', 'refused');
  const origin = { kind: 'peer', msg_id: session.sent('d', 'held by that session') };
  transcriptIn(claudeConfigFolder(), folder.path).say('user', 'For d', { origin });

  const { lost } = await diagnoseLostReplies(loadTeam(folder.path));
  expect(Object.fromEntries(lost.map(({ to, kind }) => [to, kind]))).toEqual({
    'general-purpose': 'unnamed-asker',
    'team-lead': 'desk',
    team_lead: 'misspelt',
    nobody: 'not-running',
    old: 'messaging-off',
    a: 'held',
    b: 'expired',
    c: 'refused',
    d: 'held-then-delivered',
  });
  expect(lost.find(({ to }) => to === 'team_lead')).toMatchObject({
    text: 'For team_lead',
    fix: expect.stringContaining('"team-lead"'),
  });
});

test("another folder's transcripts are left out", async () => {
  using folder = scratchFolder();
  sender(`${folder.path}-other`).unreachable('nobody');
  expect(await diagnoseLostReplies(loadTeam(folder.path))).toEqual({ transcripts: 0, lost: [] });
});
