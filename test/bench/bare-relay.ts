import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { PassThrough } from 'node:stream';
import { createSdkMcpServer, query, type Options } from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';

/**
 * The least that any host could do: two streaming sessions, and an `ask` that hands the question to
 * the other and returns its final text. It stores, gates and meters nothing.
 */
export function bareRelay(cwd: string, env: Record<string, string>) {
  const results = new EventEmitter();

  const open = (name: string, more: Options = {}) => {
    const input = new PassThrough({ objectMode: true });
    const append = `You are the desk "${name}". `;
    const options: Options = {
      pathToClaudeCodeExecutable: env.DESKS_CLAUDE,
      cwd,
      env,
      title: name,
      permissionMode: 'default',
      systemPrompt: { type: 'preset', preset: 'claude_code', append },
      includePartialMessages: true,
      ...more,
    };
    const ended = (async () => {
      for await (const record of query({ prompt: input, options })) {
        if (record.type === 'result' && 'result' in record) results.emit(name, record.result);
      }
    })();
    const tell = (content: string) =>
      input.write({ type: 'user', uuid: randomUUID(), message: { role: 'user', content } });
    return { tell, close: () => input.end() && ended };
  };

  const receiver = open('bare-b');
  const ask = {
    name: 'ask',
    description: 'Ask the other session.',
    inputSchema: { to: z.string(), question: z.string() },
    handler: async ({ question }: Record<string, unknown>) => {
      receiver.tell(String(question));
      const [text] = await once(results, 'bare-b');
      return { content: [{ type: 'text' as const, text }] };
    },
  };
  const desks = createSdkMcpServer({ name: 'desks', alwaysLoad: true, tools: [ask] });
  const asker = open('bare-a', { mcpServers: { desks }, allowedTools: ['mcp__desks'] });

  return {
    tell: asker.tell,
    async [Symbol.asyncDispose]() {
      await Promise.all([asker.close(), receiver.close()]);
    },
  };
}
