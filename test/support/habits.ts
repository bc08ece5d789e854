// What real models do, for a script to do on purpose or, through `unruly`, at random.
import { createHash } from 'node:crypto';
import { call, type Reply, type Speech } from '../../src/agents/claude/scripted/model';
import { readRequest, type ModelRequest } from '../../src/agents/claude/scripted/request';
import { rehearsalScript } from '../../src/features/rehearsal/script';
import type { TestScript } from './office';
import { seed as defaultSeed } from './seed';

/** Claude Code tries again by itself after either. */
export const rateLimited = { status: 429, message: 'Too many requests' };
export const overloaded = { status: 529, message: 'Overloaded' };

export const inParallel = (...replies: Speech[]): Speech => ({
  calls: replies.flatMap(({ calls = [] }) => calls),
});

/** When the command ends, Claude Code tells the model, in a turn of its own if need be. */
export const inBackground = (command: string) => call('Bash', { command, run_in_background: true });

/** Says `first`, stops at `max_tokens`, and says `rest` when asked to go on. */
export const inTwoParts = ({ cutOffText }: ModelRequest, first: string, rest: string): Speech =>
  cutOffText === undefined ? { text: first, isCutOff: true } : { text: rest };

export const habits = [
  'parallel',
  'slow',
  'thinking',
  'max-tokens',
  'background',
  'talk',
  '429',
  '529',
] as const;
type Habit = (typeof habits)[number];

/** Marks all that `unruly` adds. */
export const aside = 'unruly-aside';

/** What `unruly` says when its background command ends. Desks may put it after an answer. */
export const lateRemark = `My command has ended (${aside}).`;

interface UnrulyOptions {
  seed?: number;
  only?: readonly Habit[];
  /** How likely each habit is, in each reply that it fits. */
  chance?: number;
}

/**
 * Gives `script` the habits of a real model. It is asked once for each of its steps, and sees none
 * of the added calls and turns, so the outcome of its work should be what it is without them.
 */
export function unruly(script?: TestScript, options: UnrulyOptions = {}): TestScript {
  const { seed = defaultSeed, only = habits, chance = 0.3 } = options;
  const speakers = new Map<string, { requests: number; hasJustFailed: boolean }>();
  const rests = new Map<string, Speech>();

  return async (request) => {
    // Each desk has its own dice, so that the order in which desks run changes nothing.
    const name = request.desk ?? '';
    const speaker = speakers.get(name) ?? { requests: 0, hasJustFailed: false };
    speakers.set(name, speaker);
    const roll = `${seed} ${name} ${speaker.requests++}`;
    const does = (habit: Habit) => only.includes(habit) && fractionOf(`${roll} ${habit}`) < chance;

    const failure = (does('429') && rateLimited) || (does('529') && overloaded);
    speaker.hasJustFailed = Boolean(failure) && !speaker.hasJustFailed;
    if (failure && speaker.hasJustFailed) return failure;

    const rest = rests.get(`${name} ${request.cutOffText?.trim()}`);
    if (rest) return rest;
    const plain = withoutAsides(request);
    if (!plain) return lateRemark;
    const reply: Reply = (await script?.(plain)) ?? rehearsalScript(plain);
    if (typeof reply !== 'string' && 'status' in reply) return reply;

    const speech = withHabits(typeof reply === 'string' ? { text: reply } : reply, request, does);
    const [first, second] = halves(speech.text ?? '');
    if (!does('max-tokens') || speech.calls?.length || speech.isCutOff || !second) return speech;
    rests.set(`${name} ${first.trim()}`, { ...speech, text: second });
    return { thinking: speech.thinking, text: first, isCutOff: true };
  };
}

function withHabits(plain: Speech, { tools }: ModelRequest, does: (habit: Habit) => boolean) {
  const speech = { ...plain };
  if (does('slow')) speech.pauseMs ??= 20;
  if (does('thinking')) speech.thinking ??= `Let me think (${aside}).`;
  if (!speech.calls?.length) return speech;

  if (does('parallel') && tools.includes('Read')) {
    speech.calls = inParallel(call('Read', { file_path: `${aside}.txt` }), speech).calls;
  }
  if (does('background') && tools.includes('Bash')) {
    speech.calls = inParallel(inBackground(`sleep 1; echo ${aside}`), speech).calls;
  }
  if (does('talk')) {
    speech.text ??= `I will see to it (${aside}).`;
    speech.textAfter ??= `That should do (${aside}).`;
  }
  return speech;
}

interface Message {
  role: string;
  content: string | { type: string; id?: string; tool_use_id?: string; text?: string }[];
}

/** The request without the added calls and what came of them, or nothing if it is only about them. */
function withoutAsides(request: ModelRequest) {
  const body: { messages: Message[] } = JSON.parse(request.raw);
  const blocksOf = ({ content }: Message) =>
    typeof content === 'string' ? [{ type: 'text', text: content }] : content;
  const addedIds = body.messages
    .flatMap(blocksOf)
    .filter((block) => block.type === 'tool_use' && JSON.stringify(block).includes(aside))
    .map(({ id }) => id!);
  // Claude Code's note that a command has ended names the call that started it.
  const isAdded = ({ id, tool_use_id, text }: Exclude<Message['content'], string>[number]) =>
    addedIds.some((added) => (id ?? tool_use_id ?? text)?.includes(added));

  const messages = body.messages.map((message) => ({
    ...message,
    content: blocksOf(message).filter((block) => !isAdded(block)),
  }));
  const plain = readRequest(JSON.stringify({ ...body, messages }));
  const lastSaid = messages.findLastIndex(({ role }) => role === 'assistant');
  const isTurnOver = !messages[lastSaid]?.content.some(({ type }) => type === 'tool_use');
  const isOnlyNews = isTurnOver && plain.prompt !== request.prompt && !hasPromptAfter(lastSaid);
  return isOnlyNews ? undefined : Object.assign(plain, { raw: request.raw });

  function hasPromptAfter(index: number) {
    return readRequest(JSON.stringify({ ...body, messages: messages.slice(index + 1) })).prompt;
  }
}

/** Cuts before a space near the middle. A single word stays whole. */
function halves(text: string) {
  const at = text.indexOf(' ', text.length / 2);
  return at > 0 ? ([text.slice(0, at), text.slice(at)] as const) : ([text, ''] as const);
}

function fractionOf(key: string) {
  return createHash('sha256').update(key).digest().readUInt32BE() / 2 ** 32;
}
