import type { ModelRequest } from '../../src/agents/claude/scripted/request';

type Content = string | { text?: string }[];

/** A request in the pieces and the order in which the model's cache sees it: tools, system prompt, messages. */
export function blocksOf({ raw }: Pick<ModelRequest, 'raw'>): string[] {
  const { tools = [], system = [], messages } = JSON.parse(raw);
  const listed = (content: Content) =>
    typeof content === 'string' ? [{ type: 'text', text: content }] : content;
  return [
    ...tools,
    // This one is a header, which the service takes off.
    ...listed(system).filter(({ text }) => !text?.startsWith('x-anthropic-billing-header')),
    ...messages.flatMap(({ content }: { content: Content }) => listed(content)),
  ].map((block) => JSON.stringify({ ...block, cache_control: undefined }));
}
