import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  admit,
  perform,
  type Call,
  type FileOperation,
  type Operation,
} from '../../operations/operation';
import type { Invocation } from '../invocation';
import { sessionTools } from './tools';

const instructions =
  'This folder has a standing team of named agents, called desks. To reach one, use ask, not SendMessage: it wakes the desk and returns its answer.';

/** Serves the tools on stdio until the client leaves. Inside a desk, which has its own, it serves none. */
export async function serveTools({ folder, caller }: Invocation): Promise<void> {
  const isDesk = caller.kind === 'desk';
  const server = new McpServer(
    { name: 'desks', version: DESKS_VERSION },
    isDesk ? {} : { instructions },
  );
  const call: Call = { folder, caller: { kind: 'session' } };
  for (const tool of isDesk ? [] : sessionTools) {
    const { description, input: inputSchema } = tool.operation;
    server.registerTool(tool.name, { description, inputSchema }, async (input, { signal }) => ({
      content: [
        { type: 'text', text: tool.format(await run(tool.operation, input, call, signal)) },
      ],
    }));
  }
  process.stdin.once('end', () => void server.close());
  await server.connect(new StdioServerTransport());
}

/** The office is reached for one call at a time, so a session neither starts it nor keeps it up. */
async function run(
  operation: Operation | FileOperation,
  input: Record<string, unknown>,
  call: Call,
  signal: AbortSignal,
): Promise<unknown> {
  if ('run' in operation) return perform(operation, input, call);
  admit(operation, input, call.caller);
  const { openOffice } = await import('../../office/client/connect');
  const office = await openOffice(call.folder, call.caller);
  signal.addEventListener('abort', () => office.close());
  try {
    signal.throwIfAborted();
    return await office.call(operation, input);
  } finally {
    office.close();
  }
}
