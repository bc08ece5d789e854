import * as z from 'zod';

const blockSchema = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional(),
  tool_use_id: z.string().optional(),
  is_error: z.boolean().optional(),
  content: z.unknown().optional(),
});
type Block = z.output<typeof blockSchema>;

const contentSchema = z.union([
  z.string().transform((text): Block[] => [{ type: 'text', text }]),
  z.array(blockSchema),
]);

const bodySchema = z.object({
  model: z.string(),
  max_tokens: z.number().optional(),
  stream: z.boolean().default(false),
  system: contentSchema.default([]),
  tools: z.array(z.object({ name: z.string() })).default([]),
  messages: z.array(z.object({ role: z.string(), content: contentSchema })),
});

interface FinishedCall {
  tool: string;
  input: Record<string, unknown>;
  text: string;
  isError: boolean;
}

/** A request to the model, in the terms that a script thinks in. */
export interface ModelRequest {
  /** The desk that the system prompt names. A subagent or a side request has none. */
  desk: string | undefined;
  model: string;
  maxTokens: number | undefined;
  isStreamed: boolean;
  system: string;
  tools: string[];
  /** The message that began this turn, without Claude Code's reminders. */
  prompt: string;
  /** The tool calls of this turn so far, with their results. */
  calls: FinishedCall[];
  /** What the model had said when it stopped at `max_tokens`, if it is now asked to go on. */
  cutOffText: string | undefined;
  /** The request's body, exactly as it was sent. */
  raw: string;
  /** All the text that the model is given: system prompt, messages and results. */
  readonly everything: string;
}

/** How Claude Code begins its request for the rest of a reply that hit `max_tokens`. */
const continuationNote = 'Output token limit hit.';

export function readRequest(raw: string): ModelRequest {
  const { model, stream, tools, messages, ...body } = bodySchema.parse(JSON.parse(raw));
  const system = textOf(body.system);
  const turnStart = messages.findLastIndex(
    ({ role, content }) => role === 'user' && promptIn(content) !== '',
  );
  const turn = messages.slice(Math.max(0, turnStart) + 1).flatMap(({ content }) => content);
  const lastSaid = messages.findLastIndex(({ role }) => role === 'assistant');
  const isCutOff = messages
    .slice(Math.max(lastSaid, turnStart) + 1)
    .some(({ content }) => content.some(({ text }) => text?.includes(continuationNote)));

  return {
    desk: /^You are the desk "(.*?)"\. /m.exec(system)?.[1],
    model,
    maxTokens: body.max_tokens,
    isStreamed: stream,
    system,
    tools: tools.map(({ name }) => name),
    prompt: promptIn(messages[turnStart]?.content ?? []),
    calls: turn.flatMap(({ type, id, name = '', input = {} }) => {
      const result = type === 'tool_use' && turn.find(({ tool_use_id }) => tool_use_id === id);
      if (!result) return [];
      const text = textOf([result]).replace(/\s*<system-reminder>[^]*<\/system-reminder>\s*$/, '');
      return { tool: name, input, text, isError: result.is_error ?? false };
    }),
    cutOffText: isCutOff ? textOf(messages[lastSaid]?.content ?? []) : undefined,
    raw,
    get everything() {
      return [system, ...messages.map(({ content }) => textOf(content))].join('\n');
    },
  };
}

function promptIn(content: Block[]): string {
  const typed = content.filter(({ text }) => text !== undefined && !isFromClaudeCode(text));
  return textOf(typed);
}

function isFromClaudeCode(text: string): boolean {
  if (text.startsWith(continuationNote)) return true;
  return (
    /^(<(system-reminder|local-command-\w+|command-name)>|\[Request interrupted)/.test(text) &&
    !text.includes('<task-notification>')
  );
}

function textOf(content: Block[]): string {
  return content
    .flatMap(({ text, content }) => text ?? (content ? textOf(contentSchema.parse(content)) : []))
    .join('\n');
}
