import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { showBriefing } from '../../../src/features/handoff/operations';
import type { ModelRequest } from '../../../src/agents/claude/scripted/request';
import { blocksOf } from '../../support/cache';
import { agent, writeFiles } from '../../support/folder';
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

  test('at start exactly as Show Briefing has it, and then in messages, behind a prefix that never changes', async () => {
    await using team = await openTeam({ files, script: () => 'Noted.' });
    await team.desks('ask', 'a', 'first');
    const { parts } = await (await team.connect()).call(showBriefing, { desk: 'a' });
    expect(requestFor(team, 'first').system.replace(/\n{3,}/g, '\n\n')).toContain(
      parts.map(({ title, text }) => `# ${title}\n\n${text}`).join('\n\n'),
    );

    team.write({ 'company/LESSONS.md': 'Lesson two' });
    await team.desks('ask', 'a', 'awake');
    expect(requestFor(team, 'awake').prompt).toContain('Lesson two');

    await team.desks('stop', 'a');
    team.write({ [file]: 'Handoff two', ...agent('newcomer') });
    await team.desks('ask', 'a', 'resumed');
    expect(requestFor(team, 'resumed').prompt).toMatch(/newcomer[^]*Handoff two/);

    await team.desks('down');
    await team.desks('decide', 'Never use vendor A', '--why', 'It was late twice.');
    await team.desks('ask', 'a', 'restarted');
    expect(requestFor(team, 'restarted').prompt).toContain('Never use vendor A');
    expect(requestFor(team, 'restarted').prompt).not.toContain('two');

    const sent = team.requests.map(blocksOf);
    expect(sent).toHaveLength(4);
    for (const [at, earlier] of sent.slice(0, -1).entries())
      expect(sent[at + 1]!.slice(0, earlier.length)).toEqual(earlier);
  });

  test("and the folder's auto-memory, which all desks would share, does not", async () => {
    const errand = { subagent_type: 'b', description: 'Look', prompt: 'The errand' };
    await using team = await openTeam({
      files: {
        ...agent('a'),
        ...agent('b', 'memory: project'),
        '.claude/agent-memory/b/MEMORY.md': 'Its own note',
      },
      script: (request) =>
        opens(request, 'call b') ? call('Agent', { ...errand, run_in_background: false }) : 'Done.',
    });
    const project = team.folder.replace(/[^a-z\d]/gi, '-');
    writeFiles(team.home, { [`.claude/projects/${project}/memory/MEMORY.md`]: 'A shared note' });
    await team.desks('ask', 'a', 'call b');
    expect(readdirSync(path.join(team.home, '.claude/projects'))).toEqual([project]);
    expect(team.requests.map(({ raw }) => raw).join()).not.toContain('A shared note');
    expect(requestFor(team, 'The errand').system).toContain('Its own note');
  });

  test('after compaction', async () => {
    let hasWritten = false;
    await using team = await openTeam({
      files,
      env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '200000' },
      script(request) {
        if (hasWritten) return 'A summary, or the end.';
        if (request.calls.length < 2) return call('Grep', { pattern: 'x' });
        hasWritten = true;
        team.write({ [file]: `${'- filler line\n'.repeat(1200)}Handoff two` });
        const usage = { input_tokens: 990_000, output_tokens: 10 };
        return { ...call('Grep', { pattern: 'x' }), usage };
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
