import { describe, expect, test } from 'vitest';
import { showBriefing } from '../../../src/features/handoff/operations';
import type { ModelRequest } from '../../../src/agents/claude/scripted/request';
import { agent } from '../../support/folder';
import { call, openTeam } from '../../support/office';

const file = 'desks/a/HANDOFF.md';
const opens = (request: ModelRequest, words: string) =>
  request.prompt.includes(words) && request.calls.length === 0;

type Team = Awaited<ReturnType<typeof openTeam>>;
const requestFor = (team: Team, words: string) =>
  team.requests.find((request) => opens(request, words))!;

describe('the memory reaches the model, current', () => {
  const files = {
    ...agent('a', 'tools: Grep', `@${file}\n@/Users/kim/shop/company/LESSONS.md`),
    [file]: 'Handoff one',
    'company/LESSONS.md': 'Lesson one',
  };

  test('at start, on resume, and in a desk that is awake, exactly as Show Briefing has it', async () => {
    await using team = await openTeam({ files });
    await team.desks('ask', 'a', 'first');
    const { system } = requestFor(team, 'first');
    expect(system).toMatch(/Handoff one[^]*Lesson one/);
    const { parts } = await (await team.connect()).call(showBriefing, { desk: 'a' });
    expect(system).toContain(parts.map(({ title, text }) => `# ${title}\n\n${text}`).join('\n\n'));

    await team.desks('stop', 'a');
    team.write({ [file]: 'Handoff two' });
    await team.desks('ask', 'a', 'second');
    expect(requestFor(team, 'second').everything).toMatch(/Handoff two[^]*first/);
    expect(requestFor(team, 'second').everything).not.toContain('Handoff one');

    team.write({ 'company/LESSONS.md': 'Lesson two' });
    await expect.poll(async () => (await team.statusOf('a')).state).toBe('asleep');
    await team.desks('ask', 'a', 'third');
    expect(requestFor(team, 'third').system).toContain('Lesson two');
  });

  test('after compaction', async () => {
    let hasWritten = false;
    await using team = await openTeam({
      files,
      env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '200000' },
      script(request) {
        if (hasWritten) return 'A summary, or the end.';
        if (request.calls.length < 2) return call('mcp__desks__search_handoff', { query: 'x' });
        hasWritten = true;
        team.write({ [file]: `${'- filler line\n'.repeat(1200)}Handoff two` });
        const usage = { input_tokens: 990_000, output_tokens: 10 };
        return { ...call('mcp__desks__search_handoff', { query: 'x' }), usage };
      },
    });
    await team.desks('ask', 'a', 'work');
    const { everything, system } = team.requests.at(-1)!;
    expect(everything).toContain('A summary, or the end.');
    expect(system).not.toContain('Handoff two');
    expect(everything).toContain('Handoff two');
  });

  test('when the desk is called as a subagent', async () => {
    const errand = {
      subagent_type: 'a',
      description: 'Look',
      prompt: 'The errand',
      run_in_background: false,
    };
    await using team = await openTeam({
      files: { ...files, ...agent('chief') },
      script: (request) => (opens(request, 'call a') ? call('Agent', errand) : 'Done.'),
    });
    await team.desks('ask', 'chief', 'call a');
    expect(requestFor(team, 'The errand').everything).toMatch(/Handoff one[^]*Lesson one/);
  });
});
