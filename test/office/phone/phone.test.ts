import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { splitAttachments } from '../../../src/features/attachments';
import { services } from '../../../src/features/phone/channel';
import { call } from '../../support/fake/office';
import { keys } from '../../support/keys';
import { openPhoneTeam } from './team';

const labelsOf = ({ buttons }: { buttons: { label: string }[] }) =>
  buttons.map(({ label }) => label);
const stale = 'Nothing was done.';

describe.each(services)('%s', (service) => {
  test('only the person who sent the code counts, and only their own words in private', async () => {
    await using team = await openPhoneTeam(service, {}, false);
    const { phone, code } = team;
    phone.write('1234567890', { stranger: true });
    phone.write(code, { stranger: true, inGroup: true });
    phone.write(code, { stranger: true, isForwarded: true });
    phone.write(`/start ${code}`);
    const { chat } = await phone.next('Connected to');

    phone.write(code, { stranger: true });
    phone.write('stop', { stranger: true });
    phone.write('stop', { inGroup: true });
    phone.write('stop', { isForwarded: true });
    const text = '<!channel> *a* & <b>b</b> https://shop.example/?a=1&b=2';
    phone.write(`Dev: ${text}`);
    phone.write('@deb hello');
    await phone.next(`dev heard: ${text}`);
    await phone.next('Did you mean "dev"?');
    expect(await team.messages()).toEqual([`dev: ${text}`]);
    expect((await team.office()).lifetime.isStarted).toBe(true);
    expect(phone.shown.filter((message) => message.chat !== chat)).toEqual([]);

    phone.write('Stop');
    await phone.next('Everything is stopped.');
    expect((await team.office()).lifetime.isStarted).toBe(false);
  });

  test('a button approves its own request, once, and an answer in the editor closes the card', async () => {
    await using team = await openPhoneTeam(service);
    const { phone } = team;
    const pushed = team.bash('git push origin HEAD:first');
    const first = await phone.next('HEAD:first');
    expect(labelsOf(first)).toEqual(['Approve Once', 'Deny']);
    phone.press(first, 'Deny', { stranger: true });
    phone.write('yes', { replyTo: first });
    await phone.next('Use the buttons');
    phone.press(first, 'Approve Once');
    expect(await pushed).not.toContain('Denied');
    expect((await phone.next('✓ Approve Once')).buttons).toEqual([]);

    const denied = team.bash('git push origin HEAD:second');
    const second = await phone.next('HEAD:second');
    phone.press(first, 'Approve Once');
    // The place that "Allow From Now On" has in the editor, and one that no button has.
    phone.pressData(second, second.buttons[0]!.data.replace(/0$/, 'always'));
    await expect
      .poll(() => phone.saying(stale).flatMap(({ text }) => text.match(/Nothing/g)))
      .toHaveLength(2);
    await team.answer(await team.next(), 'deny');
    expect(await denied).toContain('Denied');
    expect(await phone.next('No longer waiting.')).toMatchObject({ id: second.id, buttons: [] });
  });

  test('an outage, a limit, a second delivery and a restart lose and repeat nothing', async () => {
    const long = Array.from({ length: 900 }, (_, index) => `줄 ${index} 🧵`).join('\n');
    await using team = await openPhoneTeam(service, {
      script: ({ prompt, calls }) => {
        if (prompt.startsWith('long')) return long;
        if (!prompt.startsWith('ask')) return `heard ${prompt.split('\n')[0]}`;
        return calls[0] ? 'Asked.' : call('mcp__desks__ask', { to: 'user', question: 'Colour?' });
      },
    });
    const { phone } = team;
    phone.loseNextConfirmation();
    phone.limited = 2;
    phone.write('long');
    await phone.next('줄 899');
    expect(phone.shown.flatMap(({ text }) => text.match(/줄 \d+ 🧵/g) ?? []).join('\n')).toBe(long);

    phone.setDown(true);
    phone.write('dev: ask');
    await expect.poll(() => team.desks('phone', 'status')).toHaveProperty('trouble');
    phone.setDown(false);
    const question = await phone.next('Colour?');

    await expect.poll(() => phone.isDelivered).toBe(true);
    await team.close();
    phone.write('Teal', { replyTo: question });
    phone.write('later');
    await team.office();
    await phone.next('heard Teal');
    await phone.next('heard later');
    expect(await team.messages()).toEqual(['chief: later', 'chief: long', 'dev: ask']);
    expect([phone.saying('Colour?').length, phone.saying('Connected to').length]).toEqual([1, 1]);
  });

  test('files arrive as one message, and a revoked token is told until it is replaced', async () => {
    await using team = await openPhoneTeam(service);
    const { phone } = team;
    const photo = Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 16, 0x4a, 0x46, 0x49, 0x46, 0, 1]);
    const prices = Buffer.from('apron,39\n');
    const files = [
      { name: 'photo.jpg', bytes: photo },
      { name: '../가격.csv', bytes: prices },
    ];
    phone.write('Look', { files });
    phone.write('', { files: [{ name: 'film.txt', bytes: Buffer.alloc(21 * 1024 * 1024) }] });
    await phone.next('film.txt is too large');
    const [message, ...more] = await team.messages();
    const { text, files: kept } = splitAttachments(message);
    expect([text, more]).toEqual(['chief: Look', []]);
    expect(kept.map((file) => readFileSync(path.join(team.folder, file)))).toEqual([photo, prices]);

    const told = async () => JSON.stringify(await team.needs());
    phone.revoke();
    await expect.poll(told).toContain("does not accept the bot's token");
    expect(await team.connectAgain()).not.toHaveProperty('code');
    phone.write('status');
    await phone.next('Estimated spend');
    expect(await told()).not.toContain('token');
  });
});

test('a stop is not undone by what was sent before it', async () => {
  await using team = await openPhoneTeam('telegram');
  const { phone } = team;
  const files = ['a.txt', 'b.txt'].map((name) => ({ name, bytes: Buffer.from(name) }));
  phone.write('first');
  phone.write('second', { files });
  phone.write('stop');
  phone.write('third');
  await phone.next('was not passed on');
  await phone.next('chief heard: third');
  expect(await team.messages()).toEqual(['chief: first', 'chief: third']);
});

test("a key, a long action or a change to the team's setup cannot be approved there", async () => {
  await using team = await openPhoneTeam('telegram');
  const { phone } = team;
  const cases = [
    [`git push origin HEAD:${keys.github}`, 'A key is hidden here.'],
    [`git push origin HEAD:x # ${'long '.repeat(1000)}`, 'too long to show whole'],
    ['echo {} > .claude/settings.json', 'The other choices are in the editor.'],
  ] as const;
  for (const [command, note] of cases) {
    const result = team.bash(command);
    const card = await phone.next(note);
    expect(labelsOf(card)).toEqual(['Deny']);
    phone.write('status');
    phone.press(card, 'Deny');
    expect(await result).toContain('Denied');
  }
  expect(JSON.stringify(phone.shown)).not.toContain(keys.github.slice(0, 12));
});

test('a burst comes as one list, a changed request kills its old buttons, and questions come in turn', async () => {
  await using team = await openPhoneTeam('telegram');
  const { phone } = team;
  const { needs } = await team.office();
  const done: string[] = [];
  const show = (amount: string) =>
    needs.notices('test').show(
      ['a', 'b', 'c', 'd', 'e'].map((key) => ({
        ...{ key, desk: 'dev', title: `Matter ${key}`, input: { amount } },
        choices: [
          { id: 'pay', label: 'Pay', approves: true, isOneOff: true, act: () => done.push(amount) },
        ],
      })),
    );
  show('$5');
  const list = await phone.next('things wait for you');
  expect(phone.saying('Matter')).toEqual([]);
  phone.press(list, 'Matter c');
  const card = await phone.next('Matter c');
  show('$500');
  phone.press(card, 'Pay');
  await phone.next(stale);
  await expect.poll(() => phone.saying('Matter c')[0]!.buttons).not.toEqual(card.buttons);
  phone.press(await phone.next('Matter c'), 'Pay');
  await expect.poll(() => done).toEqual(['$500']);

  const options = [{ label: 'Yes' }, { label: 'No' }];
  const answer = needs.ask({
    ...{ desk: 'dev', kind: 'question', title: 'Linen?', tool: 'AskUserQuestion', input: {} },
    questions: ['Linen?', 'Pockets?'].map((question) => ({
      question,
      options,
      multiSelect: false,
    })),
    choices: [{ id: 'answer', label: 'Answer', approves: true, isOneOff: true }],
  });
  const linen = await phone.next('Linen?');
  phone.press(linen, 'Yes');
  phone.press(linen, 'Yes');
  phone.write('Two', { replyTo: await phone.next('Pockets?') });
  expect((await answer).answers).toEqual({ 'Linen?': 'Yes', 'Pockets?': 'Two' });
});

test('a reply to a task tells the chief which task it is about', async () => {
  await using team = await openPhoneTeam('telegram');
  await team.desks('queue', 'add', 'Sign the lease', '--owner', 'user');
  team.phone.write('Done', { replyTo: await team.phone.next('Sign the lease') });
  await expect
    .poll(team.messages)
    .toEqual([expect.stringMatching(/^chief: Done\n\n> .*Sign the lease/)]);
});

test('the digest comes once a day, and what the editor asked is not sent to the phone', async () => {
  await using team = await openPhoneTeam('telegram');
  const { phone } = team;
  phone.write('hello');
  await phone.next('chief heard: hello');
  await team.desks('ask', 'chief', 'private');
  expect((await team.run(['phone', 'digest', '25:00'])).code).toBe(2);
  await team.desks('phone', 'digest', '0:00');
  await phone.next('Daily digest');
  // What is sent just before a crash may come twice, and messages go one at a time.
  phone.write('thanks');
  await phone.next('chief heard: thanks');
  await team.crash();
  await team.office();
  phone.write('again');
  await phone.next('chief heard: again');
  expect([phone.saying('Daily digest').length, phone.saying('private')]).toEqual([1, []]);

  const asDesk = { env: { DESKS_DESK: 'dev' } };
  expect((await team.run(['phone', 'disconnect'], asDesk)).code).toBe(1);
  await team.desks('phone', 'disconnect');
  expect(await team.desks('phone', 'status')).toBeNull();
});
