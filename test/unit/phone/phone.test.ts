import { config } from '@vscode/l10n';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { translationsInto } from '../../../scripts/translations';
import { maskKeysIn } from '../../../src/base/keys';
import { desksHome } from '../../../src/base/state';
import type { Need } from '../../../src/core/needs/need';
import { isPairedBy, newPairing, type Bot } from '../../../src/features/phone/bot';
import { viewOf } from '../../../src/features/phone/card';
import { services, type Incoming } from '../../../src/features/phone/channel';
import { addressOf } from '../../../src/features/phone/channels/open';
import { Slack } from '../../../src/features/phone/channels/slack';
import { maxLength, pagesOf, textOf } from '../../../src/features/phone/message';
import { commandIn } from '../../../src/features/phone/typed';
import { writeFiles } from '../../support/folder';
import { sealedEnvironment } from '../../support/claude';
import { startStandIn } from '../../support/phone';

afterEach(() => vi.useRealTimers());

const written = (text: string, more = {}): Incoming => ({
  id: '1',
  sender: '1',
  chat: '1',
  text,
  files: [],
  ...more,
});
const words = fc
  .tuple(fc.string({ unit: fc.constantFrom('a', ' ', '\n', '한', '🧵', '<', '*') }), fc.nat(600))
  .map(([text, times]) => text.repeat(times));
const need = (more: Partial<Need>): Need => ({
  ...{ id: '1', at: 0, desk: 'dev', kind: 'gate', title: 'Push', tool: 'Bash', input: {} },
  choices: [
    { id: 'once', label: 'Once', approves: true, isOneOff: true },
    { id: 'always', label: 'Always', approves: true },
    { id: 'deny', label: 'Deny', approves: false, isOneOff: true },
  ],
  ...more,
});
const labelsOf = (of: Need) => viewOf(of, {}, maskKeysIn).moves.map(({ label }) => label);

test('no test can reach a real service, and a stand-in can only be a port on loopback', () => {
  expect(sealedEnvironment(desksHome()).DESKS_STAND_INS_ONLY).toBe('1');
  for (const service of services) expect(() => addressOf(service)).toThrow('has no stand-in');
  writeFiles(desksHome(), { 'phone-stand-ins.json': '{"telegram": 8081}' });
  expect(addressOf('telegram')).toBe('http://127.0.0.1:8081');
  writeFiles(desksHome(), { 'phone-stand-ins.json': '{"telegram": "8081@shop.example"}' });
  expect(() => addressOf('telegram')).toThrow('has no stand-in');
});

test("Slack's token does not follow a file to another address", async () => {
  using slack = await startStandIn('slack', desksHome());
  using other = await startStandIn('telegram', desksHome());
  const { signal } = new AbortController();
  const channel = new Slack({ tokens: slack.tokens, address: slack.address, signal });
  await expect(channel.download({ name: 'a', source: `${other.address}/a` })).rejects.toThrow(
    'not stored in Slack',
  );
});

test('a code works as a phone types it, for ten minutes', () => {
  const bot = { pairing: { ...newPairing(), code: '1234567890' } } as Bot;
  expect(isPairedBy(bot, written('１２３４５ ６７８９０'))).toBe(true);
  expect(isPairedBy(bot, written('1234567891 1234567890'))).toBe(false);
  vi.useFakeTimers({ now: Date.now() + 601_000 });
  expect(isPairedBy(bot, written('1234567890'))).toBe(false);
});

test('a word is a command only by itself, and in a reply only with a slash', () => {
  const typed = ['Stop.', '/status', 'ＧＯ', '/start', 'start', 'stop the ads'];
  expect(typed.map((text) => commandIn(written(text)))).toEqual([
    'stop',
    'status',
    'go',
    'help',
    undefined,
    undefined,
  ]);
  const replies = ['stop', '/stop'].map((text) => commandIn(written(text, { replyTo: '2' })));
  expect(replies).toEqual([undefined, 'stop']);
});

test("a command is also known in the user's language", ({ onTestFinished }) => {
  config({ contents: Object.fromEntries(translationsInto('ja')) });
  onTestFinished(() => config({ contents: {} }));
  const typed = ['停止。', 'Stop', '停止しないで'];
  expect(typed.map((text) => commandIn(written(text)))).toEqual(['stop', 'stop', undefined]);
});

test('pages hold all of a text, in order, with no letter torn', () => {
  const inked = (text: string) => text.replace(/\s/g, '');
  fc.assert(
    fc.property(fc.array(words, { maxLength: 4 }), (texts) => {
      const pages = pagesOf(texts.map((text) => ({ text }))).map(textOf);
      expect(inked(pages.join(''))).toBe(inked(texts.join('')));
      expect(pages.every((page) => page.length <= maxLength && page.isWellFormed())).toBe(true);
    }),
  );
});

test('a card always fits, and can be approved only with its action and input shown whole', () => {
  fc.assert(
    fc.property(words, words, words, (action, content, plan) => {
      const facts = [
        { label: 'Plan', text: `${plan}.` },
        { label: 'New text', text: content },
      ];
      const { parts, notes, moves } = viewOf(
        need({ action, facts, input: { content } }),
        {},
        maskKeysIn,
      );
      const shown = textOf([...parts, ...notes]);
      expect(shown.length).toBeLessThanOrEqual(maxLength);
      const isWhole = (!action.trim() || shown.includes(action)) && shown.includes(content);
      const labels = moves.map(({ label }) => label).join();
      expect(isWhole ? ['Once,Deny', 'Deny'] : ['Deny']).toContain(labels);
    }),
    { numRuns: 40 },
  );
});

test('a long plan does not bar a short action, and reordering marks are spelled out', () => {
  const facts = [{ label: 'Plan', text: 'plan '.repeat(900) }];
  expect(labelsOf(need({ action: 'git push', facts }))).toEqual(['Once', 'Deny']);
  const { parts } = viewOf(need({ action: 'cat \u202etxt.a\r' }), {}, maskKeysIn);
  expect(parts[1]!.text).toBe('cat \\u202etxt.a\\u000d');
});
