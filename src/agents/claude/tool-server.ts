import type { McpSdkServerConfigWithInstance } from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';
import { messageOf } from '../../base/errors';
import type { Host } from '../../core/agent/host';
import { toolSchema } from '../../core/tool-schema';
import { createSdkMcpServer } from './sdk';
import { toolUseOf } from './tool-use';
import { ownToolPrefix } from './tools';

/** These run in this process anyway. Guarding them here saves a trip through Claude Code's hooks. */
const guardedHere = ['ask', 'reply'];
/** Matches the tools whose calls are guarded through the hook. */
export const hookedTools = `^(?!${ownToolPrefix}(${guardedHere.join('|')})$)`;
/** Claude Code runs calls side by side only if they are marked as read-only. */
const concurrentTools = ['ask', 'ask_many'];
/** The most that Claude Code allows. By default, a result over 50,000 characters becomes a preview. */
const maxResultLength = 500_000;

const listRequest = z.object({ method: z.literal('tools/list') });
const callRequest = z.object({
  method: z.literal('tools/call'),
  params: z.object({
    name: z.string(),
    arguments: z.record(z.string(), z.unknown()).default({}),
    _meta: z.object({ 'claudecode/toolUseId': z.string() }),
  }),
});

/** The host's tools as an MCP server. The SDK's own listing would spell out every limit of a schema. */
export function toolServer(host: Host, cwd: string): McpSdkServerConfigWithInstance {
  const config = createSdkMcpServer({ name: 'desks', tools: [] });
  const { server } = config.instance;

  server.setRequestHandler(listRequest, () => ({
    tools: host.tools.map(({ name, description, input }) => ({
      name,
      description,
      inputSchema: toolSchema(input),
      annotations: { readOnlyHint: concurrentTools.includes(name) },
      _meta: { 'anthropic/alwaysLoad': true, 'anthropic/maxResultSizeChars': maxResultLength },
    })),
  }));
  server.setRequestHandler(callRequest, async ({ params }, { signal }) => {
    const { name, arguments: input, _meta } = params;
    const call = { id: _meta['claudecode/toolUseId'], signal };
    try {
      const tool = host.tools.find((offered) => offered.name === name);
      if (!tool) throw new Error(`There is no tool "${name}".`);
      if (guardedHere.includes(name)) {
        const verdict = await host.guard({
          ...call,
          ...toolUseOf(ownToolPrefix + name, input),
          cwd,
        });
        if (verdict.decision === 'deny') throw new Error(verdict.reason);
      }
      return { content: [{ type: 'text', text: await tool.run(input, call) }] };
    } catch (error) {
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  });
  return config;
}
