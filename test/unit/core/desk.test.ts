import { BUILTIN_TOOL_NAMES, LEGACY_TOOL_NAME_ALIASES } from '@anthropic-ai/claude-agent-sdk/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Session } from '../../../src/core/agent/agent';
import {
  allowedSubagents,
  builtInTools,
  hasTool,
  toolAliases,
} from '../../../src/agents/claude/tools';
import { shortcomingOf } from '../../../src/agents/claude/versions';
import { isOlder } from '../../../src/base/versions';
import { printable, table } from '../../../src/cli/print';
import { Conversations } from '../../../src/core/desk/conversations';
import { Inbox } from '../../../src/core/desk/inbox';
import { Needs, storedNotices } from '../../../src/core/needs/needs';
import { DeskProcess } from '../../../src/core/desk/process';
import {
  Work,
  type Continuation,
  type QueuedPrompt,
  type Message,
} from '../../../src/core/desk/work';
import { nextInChain, limits, newChain } from '../../../src/core/exchange/chain';
import { reasonToStopWaiting } from '../../../src/core/exchange/waiting';
import { scratchFolder } from '../../support/folder';

const message = (text: string, priority = 0): Message => ({
  kind: 'task',
  from: 'user',
  text,
  note: '',
  priority,
});

describe('tools', () => {
  test("the lists match the SDK's", () => {
    expect([...builtInTools].sort()).toEqual([...BUILTIN_TOOL_NAMES].sort());
    expect(Object.fromEntries(toolAliases)).toEqual(LEGACY_TOOL_NAME_ALIASES);
  });

  test.each([
    [undefined, [], 'mcp__mail__send', true],
    [['Read'], [], 'mcp__mail__send', false],
    [['mcp__mail'], [], 'mcp__mail__send', true],
    [['mcp__mail'], [], 'mcp__mailer__send', false],
    [['mcp__mail__*'], ['mcp__mail__send'], 'mcp__mail__send', false],
    [['Task'], [], 'Agent', true],
    [undefined, ['Bash(rm:*)'], 'Bash', false],
  ])('with tools %j and without %j, %s is %s', (tools, disallowedTools, tool, expected) => {
    expect(hasTool({ tools, disallowedTools }, tool)).toBe(expected);
  });

  test('Agent(a, b) names the only subagents', () => {
    expect(allowedSubagents({ tools: ['Agent(a, b)'], disallowedTools: [] })).toEqual(['a', 'b']);
    expect(allowedSubagents({ tools: ['Agent(a)', 'Task'], disallowedTools: [] })).toBeUndefined();
  });
});

test('versions compare by number, and an old one says what it lacks', () => {
  expect([isOlder('2.1.99', '2.1.241'), isOlder('2.10.0', '2.9.9')]).toEqual([true, false]);
  expect(shortcomingOf('2.0.5')).toContain('too old');
  expect(shortcomingOf('2.1.358')).toBeUndefined();
});

describe('the inbox', () => {
  test('gives the most urgent first, and equals in order of arrival', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -2, max: 2 })), (priorities) => {
        const inbox = new Inbox(() => undefined);
        const messages = priorities.map((priority, at) => message(String(at), priority));
        for (const each of messages) inbox.open(each);
        const taken = [];
        for (let mail = inbox.first(); mail; mail = inbox.first()) {
          taken.push(mail.prompt);
          inbox.remove(mail);
        }
        expect(taken).toEqual(messages.toSorted((a, b) => a.priority! - b.priority!));
      }),
    );
  });

  test('work is over exactly when its letters are done and nothing holds it', () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom('hold', 'release', 'resume', 'turn')), (steps) => {
        const inbox = new Inbox(() => undefined);
        const work = inbox.open(message('go'));
        const holds: Continuation[] = [];
        for (const step of steps) {
          if (work.isOver) break;
          const mail = inbox.first();
          if (step === 'hold') holds.push(work.keepOpen());
          else if (step === 'release') holds.pop()?.release();
          else if (step === 'resume') holds.pop()?.resume(message('more'));
          else if (mail) {
            inbox.remove(mail);
            work.finishPrompt();
          }
          expect(work.isOver).toBe(holds.length === 0 && inbox.size === 0);
        }
      }),
    );
  });

  test('refuses a flood', () => {
    const inbox = new Inbox(() => undefined);
    for (let n = 0; n < 1000; n++) inbox.open(message('x'));
    expect(() => inbox.open(message('x'))).toThrow(/1000 messages/);
  });
});

describe('waiting for answers', () => {
  test('whenever desks wait in a circle one of them stops, and none stops for nothing', () => {
    const desk = fc.constantFrom('a', 'b', 'c', 'd', 'e');
    fc.assert(
      fc.property(fc.dictionary(desk, desk), (asks) => {
        const questions = Object.entries(asks).map(([from, to]) => ({ from, to, fromDesk: true }));
        const desks = {
          isSteered: () => false,
          whyHeld: () => undefined,
          cannotWake: () => false,
          hasQueued: () => true,
        };
        for (const question of questions) {
          let at = question.to;
          for (let hop = 0; hop < 5 && at !== question.from; hop++) at = asks[at] ?? '';
          expect(reasonToStopWaiting(question, questions, desks) !== undefined).toBe(
            at === question.from,
          );
        }
      }),
    );
  });

  test('one request leads to a limited number of questions', () => {
    const root = newChain();
    const allowed = Array.from({ length: 200 }, () => nextInChain(root)).filter(Boolean);
    expect(allowed).toHaveLength(limits.questions);
  });
});

describe('what needs the user', () => {
  const choices = [{ id: 'allow', label: 'Allow', approves: true }];
  const request = {
    desk: 'a',
    kind: 'gate' as const,
    title: 'Push',
    tool: 'Bash',
    input: {},
    choices,
  };

  test('is answered once, and a withdrawal never approves', async () => {
    using state = scratchFolder();
    const needs = new Needs(state.path);
    const [first, second] = [needs.ask(request), needs.ask(request)];
    const { id } = needs.list()[0]!;

    needs.answer(id, { choice: 'approve' });
    expect(() => needs.answer(id, { choice: 'approve' })).toThrow(/answer was not used/);
    needs.withdraw('a');

    expect([(await first).approves, (await second).approves]).toEqual([true, false]);
  });

  test('a notice outlasts the office, once, until it is dismissed', () => {
    using state = scratchFolder();
    for (let n = 0; n < 2; n++) new Needs(state.path).tell({ desk: 'a', title: 'Stuck' });
    expect(storedNotices(state.path)).toMatchObject([{ title: 'Stuck' }]);

    new Needs(state.path).answer(storedNotices(state.path)[0]!.id, { choice: 'dismiss' });
    expect(storedNotices(state.path)).toEqual([]);
  });
});

test('printed text cannot drive the terminal, and Korean columns line up', () => {
  expect(printable('\x1b[2Ja\r\nb\rc')).toBe('\uFFFD[2Ja\nb\uFFFDc');
  expect(
    table([
      ['영업', 'x'],
      ['a', 'y'],
    ]),
  ).toBe('영업  x\na     y');
});

test('a desk forgets its least used conversations, and never the current one', () => {
  const old = Array.from({ length: 498 }, (_, run) => ({ key: `job-${run}`, id: `old-${run}` }));
  const sessions = [{ key: 'main', id: 'the-user' }, { key: 'asker', id: 'a-peer' }, ...old];
  using folder = scratchFolder({ 'conversations.json': JSON.stringify({ sessions }) });
  const conversations = new Conversations(folder.path);
  for (let run = 545; run < 550; run++) {
    conversations.remember(`job-${run}`, `session-${run}`);
    conversations.remember('asker', 'a-peer');
  }

  const reopened = new Conversations(folder.path);
  expect(['main', 'asker', 'job-0', 'job-549'].map((key) => reopened.sessionOf(key))).toEqual([
    'the-user',
    'a-peer',
    undefined,
    'session-549',
  ]);
});

test.each([
  [
    'is carried on if it has a subagent',
    [{ id: 't', description: '', isSubagent: true }],
    ['Go', 'Carry on.'],
  ],
  ['is over if it has none', [], ['Go']],
])('a turn that ends just as a cap cuts it short %s', async (_what, tasks, letters) => {
  const posted: QueuedPrompt[] = [];
  const work = new Work(message('Go'), (mail) => posted.push(mail));
  const session = { send: () => undefined, suspend: () => Promise.resolve() };
  const owner = { changed: () => undefined, failed: () => undefined };
  const shift = new DeskProcess(session as unknown as Session, 'main', owner);
  work.add(work.message);
  shift.send(posted[0]!);
  shift.handle({ type: 'tasks', tasks });
  await shift.suspend();
  const end = { isError: false, isOwn: false, isCutOff: false, tokens: { input: 0, output: 0 } };
  shift.handle({ type: 'turn-ended', text: 'Started.', ...end });
  expect(posted.map(({ prompt }) => prompt.text)).toEqual(letters);
  expect(work.isOver).toBe(tasks.length === 0);
});
