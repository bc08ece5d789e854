import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { markUnsaved } from '../../../src/base/unsaved';
import { showBriefing } from '../../../src/features/handoff/operations';
import { answerNeed, listNeeds } from '../../../src/core/needs/operations';
import type { ModelRequest } from '../../../src/agents/claude/scripted/request';
import { agent } from '../../support/folder';
import { longHandoff } from '../../support/handoffs';
import { call, latch, openTeam } from '../../support/fake/office';

const file = 'desks/a/HANDOFF.md';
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
  await expect.poll(find).toBeDefined();
  const { id, ...found } = (await find())!;
  return { ...found, answer: (choice: string) => office.call(answerNeed, { id, choice }) };
}

describe('the memory reaches the model, current', () => {
  const files = {
    ...agent('a', 'tools: Grep', `@${file}\n@/Users/kim/shop/company/LESSONS.md`),
    [file]: 'Handoff one',
    'company/LESSONS.md': 'Lesson one',
  };

  test('with a late prohibition of a long handoff, and the user is told and can distill it', async () => {
    const text = `- use vendor A\n${longHandoff('en').text}- never vendor A\n`;
    await using team = await openTeam({ files: { ...files, [file]: text } });
    await team.desks('ask', 'a', 'which vendor');
    expect(requestFor(team, 'which vendor').system).toMatch(
      /too long to load whole[^]*never vendor A/,
    );
    await (await need(team, 'Distill it?')).answer('distill');
    await expect.poll(() => team.read(file).length).toBeLessThan(10_000);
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
    await expect.poll(() => team.read('out/c/HANDOFF.md').length).toBeLessThan(10_000);
  });

  test('and distilling many says what it did, and is undone at once, around later work', async () => {
    const { text } = longHandoff('ko');
    const handoffOf = (name: string) => `desks/${name}/HANDOFF.md`;
    const many = ['a', 'b', 'c'].map((name) => ({ ...agent(name), [handoffOf(name)]: text }));
    await using team = await openTeam({ files: Object.assign({}, ...many) });
    await team.desks('ask', 'a', 'ready?');
    await (await need(team, '3 handoffs are over')).answer('distill');
    const receipt = await need(team, '3 handoffs are distilled');
    expect(receipt.action).toMatch(/^desks\/a\/HANDOFF.md: [\d,]+ → [\d,]+\n/);

    team.write({ [handoffOf('b')]: `${team.read(handoffOf('b'))}- Later\n` });
    await team.desks('handoff', 'undo', 'c');
    await receipt.answer('undo');
    const texts = ['a', 'b', 'c'].map((name) => team.read(handoffOf(name)));
    expect(texts).toEqual([text, `${text}- Later\n`, text]);
    await team.desks('ask', 'b', 'ready?');
    expect(await team.desks('gate', 'list', '--notices')).toEqual([]);
  });

  test('but a file outside the workspace only once the user agrees', async () => {
    await using team = await openTeam({
      files: agent('a', '', '@~/notes.md'),
      homeFiles: { 'notes.md': 'Private' },
    });
    await team.desks('ask', 'a', 'first');
    expect(requestFor(team, 'first').everything).not.toContain('Private');
    await (await need(team, 'outside the workspace')).answer('allow');
    await team.desks('ask', 'a', 'second');
    expect(requestFor(team, 'second').prompt).toContain('Private');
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
      .poll(() => team.has(file) && team.read(file))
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
    await expect.poll(async () => (await team.statusOf('a')).state).toBe('paused');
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
    const saved = markUnsaved(path.join(team.folder, file));
    await team.desks('ask', 'a', 'Pack');
    expect(team.read(file)).toBe('# a\n');
    team.write({ [file]: '# a\n\nTyped\n' });
    saved();
    await expect.poll(() => team.read(file)).toMatch(/Typed[^]*Packed/);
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
    expect(requestFor(team, 'second').system).toContain('Orders over $500');
    expect(requestFor(team, 'second').prompt).toContain('still bind');
    expect(requestFor(team, 'second').prompt).not.toMatch(/Removed: .*Orders/);
    expect(team.read(file)).not.toContain('Orders');
    await (await need(team, 'Put them back?')).answer('restore');
    await expect.poll(() => team.read(file)).toBe(`${rules}\n## Done\n\n- Tidied\n`);
  });

  test("is noticed where another desk's script took it, though a third works on", async () => {
    const held = latch();
    await using team = await openTeam({
      files: { ...files, ...agent('b'), ...agent('c') },
      script: ({ desk, calls }) =>
        desk === 'c' && calls.length > 0 ? held.opened.then(() => 'Done.') : undefined,
    });
    await team.desks('send', 'c', 'run: echo hello');
    await expect.poll(() => team.requests.some(({ calls }) => calls.length > 0)).toBe(true);
    await team.desks('ask', 'b', 'run: node tidy.js');
    const question = await need(team, 'Put them back?');
    expect(question).toMatchObject({ desk: 'a', facts: [{ text: file }, { text: 'b' }, {}] });
    await question.answer('restore');
    await expect.poll(() => team.read(file)).toBe(`${rules}\n## Done\n\n- Tidied\n`);
    held.open();
  });

  test('goes if the user says so, and what they take away between its work is not questioned', async () => {
    await using team = await openTeam({ files });
    await team.desks('ask', 'a', `run: rm ${file}`);
    await (await need(team, 'Put them back?')).answer('drop');
    const briefing = async () =>
      JSON.stringify(await (await team.connect()).call(showBriefing, { desk: 'a' }));
    await expect.poll(briefing).not.toContain('Orders');

    team.write({ [file]: rules });
    await team.desks('ask', 'a', 'run: echo hello');
    await expect.poll(async () => (await team.statusOf('a')).state).toMatch(/idle|asleep/);
    team.write({ [file]: '# a\n' });
    await team.desks('ask', 'a', 'run: echo again');
    expect(await briefing()).not.toContain('Orders');
    expect(await team.desks('gate', 'list', '--notices')).toEqual([]);
  });
});

test('unattended distilling leaves what it does not understand, and offers Claude', async () => {
  const unknown = `## Offene Punkte\n\n${'- Angebot bei der Druckerei einholen\n'.repeat(300)}`;
  await using team = await openTeam({
    files: {
      ...agent('a'),
      [file]: `${longHandoff('en', 200).text}\n${unknown}`,
      '.claude/desks.json': '{"handoff": {"autoDistill": true}}',
    },
  });
  await team.desks('ask', 'a', 'ready?');
  const offer = await need(team, 'Have Claude sort it?');
  expect(offer.choices[0]?.label).toBe('Distill with Claude…');
  expect(team.read(file)).toContain(unknown);
  expect(team.read(file)).not.toContain('## 2026-06-20\n');
  await offer.answer('later');
  await team.desks('ask', 'a', 'still ready?');
  expect(await team.desks('gate', 'list', '--notices')).toEqual([]);
});

describe('a Write that drops most of a handoff', () => {
  const facts = Array.from({ length: 30 }, (_, at) => `- Supplier ${at} ships from Busan\n`);
  const text = `# a\n\n## Suppliers\n\n${facts.join('')}`;
  const writing = (content: string) =>
    openTeam({
      files: { ...agent('a'), [file]: text },
      script: ({ calls }) =>
        [call('Read', { file_path: file }), call('Write', { file_path: file, content })][
          calls.length
        ] ?? 'Done.',
    });

  test('is shown, also after a restart, and Undo keeps what was written since', async () => {
    await using team = await writing('# a\n\nAll is well.\n');
    await team.desks('ask', 'a', 'Tidy up');
    await need(team, 'dropped most of it');
    await team.desks('down');
    team.write({ [file]: `${team.read(file)}- Written since\n` });
    await team.desks('up');
    await (await need(team, 'dropped most of it')).answer('undo');
    await expect.poll(() => team.read(file)).toBe(`${text}- Written since\n`);
    expect(await team.desks('gate', 'list', '--notices')).toEqual([]);
  });

  test('can be kept, and what it dropped can still be found', async () => {
    await using team = await writing('# a\n');
    await team.desks('ask', 'a', 'Tidy up');
    await (await need(team, 'dropped most of it')).answer('keep');
    expect(await team.desks('handoff', 'search', 'a', 'Supplier 17')).toMatchObject([
      { text: '- Supplier 17 ships from Busan' },
    ]);
    await team.desks('down');
    await team.desks('up');
    expect(await team.desks('gate', 'list', '--notices')).toEqual([]);
  });
});
