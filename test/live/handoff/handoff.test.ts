import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { dayOf } from '../../../src/base/day';
import { markUnsaved } from '../../../src/base/unsaved';
import { showBriefing } from '../../../src/features/handoff/operations';
import { answerNeed, listNeeds } from '../../../src/core/needs/operations';
import type { ModelRequest } from '../../../src/features/rehearsal/request';
import { agent } from '../../support/folder';
import { longHandoff } from '../../support/handoffs';
import { call, latch, openTeam } from '../../support/office';

const file = 'desks/a/HANDOFF.md';
const soon = { timeout: 30_000 };
const update = (input: Record<string, unknown>) => call('mcp__desks__update_handoff', input);
const isReminder = ({ prompt }: ModelRequest) => prompt.includes('Update your handoff.');
const opens = (request: ModelRequest, words: string) =>
  request.prompt.includes(words) && request.calls.length === 0;

type Team = Awaited<ReturnType<typeof openTeam>>;
const requestFor = (team: Team, words: string) =>
  team.requests.find((request) => opens(request, words))!;
async function need(team: Team, words: string) {
  const office = await team.connect();
  const find = async () =>
    (await office.call(listNeeds, {})).find(({ title }) => title.includes(words));
  await expect.poll(find, soon).toBeDefined();
  const { id, ...found } = (await find())!;
  return { ...found, answer: (choice: string) => office.call(answerNeed, { id, choice }) };
}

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
    await expect.poll(async () => (await team.statusOf('a')).state, soon).toBe('asleep');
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

  test('with a late prohibition of a long handoff, and the user is told and can distill it', async () => {
    const text = `- use vendor A\n${longHandoff('en').text}- never vendor A\n`;
    await using team = await openTeam({ files: { ...files, [file]: text } });
    await team.desks('ask', 'a', 'which vendor');
    expect(requestFor(team, 'which vendor').system).toMatch(
      /too long to load whole[^]*never vendor A/,
    );
    await (await need(team, 'Distill it?')).answer('distill');
    await expect.poll(() => team.read(file).length, soon).toBeLessThan(10_000);
  });

  test('and "Later" holds, also across a restart, until the handoff has grown by another budget', async () => {
    const { text } = longHandoff('en');
    await using team = await openTeam({ files: { ...files, [file]: text } });
    await team.desks('ask', 'a', 'ready?');
    await (await need(team, 'Distill it?')).answer('later');
    await team.desks('down');
    await team.desks('ask', 'a', 'still ready?');
    expect(await team.desks('gate', 'list', '--notices')).toEqual([]);

    team.write({ [file]: text + '- One more thing\n'.repeat(600) });
    await team.desks('ask', 'a', 'and now?');
    await need(team, 'Distill it?');
  });

  test('and what is too long or missing for many desks is put to the user once', async () => {
    const many = ['a', 'b', 'c'].map((name) => ({
      ...agent(name, '', `@out/${name}/HANDOFF.md\n@out/${name}/GONE.md\n@/Users/kim/RULES.md`),
      [`out/${name}/HANDOFF.md`]: longHandoff('ja').text,
    }));
    await using team = await openTeam({ files: Object.assign({}, ...many) });
    for (const name of ['a', 'b']) await team.desks('ask', name, 'ready?');
    const listed = await (await team.connect()).call(listNeeds, {});
    expect(listed.map(({ action }) => action?.split('\n').length).sort()).toEqual([3, 4]);
    await (await need(team, '3 handoffs')).answer('distill');
    await expect.poll(() => team.read('out/c/HANDOFF.md').length, soon).toBeLessThan(10_000);
  });

  test('but a file outside the workspace only once the user agrees', async () => {
    await using team = await openTeam({
      files: agent('a', '', '@~/notes.md'),
      homeFiles: { 'notes.md': 'Private' },
    });
    await team.desks('ask', 'a', 'first');
    expect(requestFor(team, 'first').everything).not.toContain('Private');
    await (await need(team, 'outside the workspace')).answer('allow');
    await expect.poll(async () => (await team.statusOf('a')).state, soon).toBe('asleep');
    await team.desks('ask', 'a', 'second');
    expect(requestFor(team, 'second').system).toContain('Private');
  });
});

describe('keeping it', () => {
  test('a desk with no Write tool gets one turn after work, and none after talk or a look', async () => {
    await using team = await openTeam({
      files: agent('a', 'tools: Grep, Bash'),
      trust: false,
      script(request) {
        if (opens(request, 'Update your handoff.'))
          return update({ done: ['Boxes ordered'], lessons: ['Order early'] });
        if (opens(request, 'Show me')) return call('Grep', { pattern: 'boxes' });
        if (opens(request, 'Order boxes')) return call('Bash', { command: 'true' });
        if (opens(request, 'Pack')) return update({ done: ['Packed'] });
        return isReminder(request) ? 'Noted.' : 'The answer.';
      },
    });
    await team.desks('ask', 'a', 'How many boxes');
    await team.desks('send', 'a', 'Are they large?');
    await team.desks('send', 'a', 'Thanks');
    await team.desks('send', 'a', 'Show me the list');
    await team.desks('send', 'a', 'Order boxes');
    await expect
      .poll(() => team.has(file) && team.read(file), soon)
      .toMatch(/Boxes ordered[^]*Order early/);
    const { process } = await team.statusOf('a');
    await team.desks('send', 'a', 'Pack them');
    await team.desks('ask', 'a', 'Finished');

    expect(team.requests.filter((request) => opens(request, 'Update your handoff.'))).toHaveLength(
      1,
    );
    expect((await team.desks('exchanges')).map(({ answer }) => answer)).toEqual(
      Array(7).fill('The answer.'),
    );
    expect((await team.statusOf('a')).process).toEqual(process);
  });

  test('a desk that is given a rule gets that turn, though it did nothing', async () => {
    await using team = await openTeam({ files: agent('a') });
    await team.desks('send', 'a', '앞으로는 부산 업체에만 주문해');
    await expect.poll(() => team.requests.filter(isReminder)).not.toEqual([]);
  });

  test('a desk that is stopped gets no such turn', async () => {
    const working = latch();
    await using team = await openTeam({
      files: agent('a'),
      script: (request) => (opens(request, 'Never') ? new Promise(working.open) : undefined),
    });
    await team.desks('send', 'a', 'Never order boxes');
    await working.opened;
    await team.desks('stop', 'a');
    await team.desks('ask', 'a', 'Awake');
    expect(team.requests.filter(isReminder)).toEqual([]);
  });

  test('nor does a desk whose work took it to its cap', async () => {
    await using team = await openTeam({ files: agent('a', 'desk: {dailyUsd: 0.001}') });
    await team.desks('send', 'a', 'Never order boxes');
    await expect.poll(async () => (await team.statusOf('a')).state, soon).toBe('paused');
    await team.desks('down');
    expect(team.requests.filter(isReminder)).toEqual([]);
  });

  test('an update waits for unsaved typing, and lands once it is saved', async () => {
    await using team = await openTeam({
      files: { ...agent('a'), [file]: '# a\n' },
      script: ({ calls }) =>
        [
          call('Read', { file_path: file }),
          call('Write', { file_path: file, content: 'x' }),
          update({ done: ['Packed'] }),
        ][calls.length] ?? 'Done.',
    });
    const home = process.env.DESKS_HOME;
    process.env.DESKS_HOME = team.env.DESKS_HOME;
    const saved = markUnsaved(path.join(team.folder, file));
    process.env.DESKS_HOME = home;
    await team.desks('ask', 'a', 'Pack');
    expect(team.read(file)).toBe('# a\n');
    team.write({ [file]: '# a\n\nTyped\n' });
    saved();
    await expect.poll(() => team.read(file), soon).toMatch(/Typed[^]*Packed/);
  });

  test('Write needs no prompt for the handoff, whose date, size and sync then follow', async () => {
    const { text } = longHandoff('ja');
    await using team = await openTeam({
      files: {
        ...agent('a', 'desk: {writes: [out/**]}'),
        '.claude/desks.json': '{"handoff": {"autoDistill": true}}',
        'mine.txt': 'x',
      },
      trust: false,
      script({ calls }) {
        if (calls.length === 0) return call('Write', { file_path: file, content: text });
        team.write({ 'out/report.md': 'Made by a script' });
        return 'Done.';
      },
    });
    const git = (...args: string[]) =>
      execFileSync('git', args, {
        cwd: team.folder,
        env: team.env,
        encoding: 'utf8',
        stdio: 'pipe',
      });
    git('init');
    git('config', 'user.name', 'Test');
    git('config', 'user.email', 'test@example.invalid');
    git('commit', '--allow-empty', '-m', 'Start');
    git('add', 'mine.txt');
    await team.desks('handoff', 'sync', 'commit');
    await team.desks('ask', 'a', 'Write it up');

    const today = dayOf(Date.now());
    await expect
      .poll(() => git('show', '--name-only', '--format=').trim().split('\n'), soon)
      .toEqual([`desks/a/HANDOFF.archive.${today}.md`, file, 'out/report.md']);
    expect(team.read(file)).toContain(`最終更新：${today.replaceAll('-', '/')}`);
    expect(team.read(file).length).toBeLessThan(10_000);
  });
});

describe("a prohibition that a desk's program takes away", () => {
  const rules = '# a\n\n## Prohibitions\n\n- Orders over $500\n- Never pay early\n';
  const files = {
    ...agent('a'),
    [file]: rules,
    '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}',
    'tidy.js': `require('fs').writeFileSync('${file}', '# a\\n\\n## Done\\n\\n- Tidied\\n')`,
  };

  test('still binds the desk, also after a restart, and comes back if the user says so', async () => {
    await using team = await openTeam({ files });
    await team.desks('ask', 'a', 'run: node tidy.js');
    await (await need(team, 'Put them back?')).answer('deny');
    await team.desks('down');
    await team.desks('ask', 'a', 'second');
    expect(requestFor(team, 'second').system).toMatch(/still bind[^]*Orders over \$500/);
    expect(team.read(file)).not.toContain('Orders');
    await (await need(team, 'Put them back?')).answer('restore');
    await expect.poll(() => team.read(file), soon).toBe(`${rules}\n## Done\n\n- Tidied\n`);
  });

  test("is noticed where another desk's script took it, though a third works on", async () => {
    const held = latch();
    await using team = await openTeam({
      files: { ...files, ...agent('b'), ...agent('c') },
      script: ({ desk, calls }) =>
        desk === 'c' && calls.length > 0 ? held.opened.then(() => 'Done.') : undefined,
    });
    await team.desks('send', 'c', 'run: echo hello');
    await expect.poll(() => team.requests.some(({ calls }) => calls.length > 0), soon).toBe(true);
    await team.desks('ask', 'b', 'run: node tidy.js');
    const question = await need(team, 'Put them back?');
    expect(question).toMatchObject({ desk: 'a', facts: [{ text: file }, { text: 'c, b' }, {}] });
    await question.answer('restore');
    await expect.poll(() => team.read(file), soon).toBe(`${rules}\n## Done\n\n- Tidied\n`);
    held.open();
  });

  test('goes if the user says so, and what they take away between its work is not questioned', async () => {
    await using team = await openTeam({ files });
    await team.desks('ask', 'a', `run: rm ${file}`);
    await (await need(team, 'Put them back?')).answer('drop');
    const briefing = async () =>
      JSON.stringify(await (await team.connect()).call(showBriefing, { desk: 'a' }));
    await expect.poll(briefing, soon).not.toContain('Orders');

    team.write({ [file]: rules });
    await team.desks('ask', 'a', 'run: echo hello');
    await expect.poll(async () => (await team.statusOf('a')).state, soon).toMatch(/idle|asleep/);
    team.write({ [file]: '# a\n' });
    await team.desks('ask', 'a', 'run: echo again');
    expect(await briefing()).not.toContain('Orders');
    expect(await team.desks('gate', 'list', '--notices')).toEqual([]);
  });
});
