import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { Protocol } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolRequestSchema,
  InitializeRequestSchema,
  LATEST_PROTOCOL_VERSION,
  ListToolsRequestSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Notification,
  type Request,
  type Result,
} from '@modelcontextprotocol/sdk/types.js';
import { InputError, messageOf } from '../../../base/errors';
import {
  admit,
  perform,
  type Call,
  type FileOperation,
  type Operation,
} from '../../../core/operation';
import { toolSchema } from '../../../core/tool-schema';
import type { Invocation } from '../../../cli/invocation';
import { sessionTools } from './mcp-tools';

const instructions =
  'This folder has a standing team of named agents, called desks. To reach one, use ask, not SendMessage: it wakes the desk and returns its answer.';

const noCheck = (): void => undefined;

/**
 * The SDK's own server would bring a second zod and a JSON Schema validator into the CLI. This one
 * only answers requests, so it has no capabilities of the client to check.
 */
class ToolServer extends Protocol<Request, Notification, Result> {
  protected assertCapabilityForMethod = noCheck;
  protected assertNotificationCapability = noCheck;
  protected assertTaskCapability = noCheck;
  protected assertTaskHandlerCapability = noCheck;

  // A method, since the base class calls it while it is constructed.
  protected assertRequestHandlerCapability(): void {
    noCheck();
  }
}

/** Serves the tools on stdio until the client leaves. Inside a desk, which has its own, it serves none. */
export async function serveTools({ folder, caller }: Invocation): Promise<void> {
  const tools = caller.kind === 'desk' ? [] : sessionTools;
  const call: Call = { folder, caller: { kind: 'session' } };
  const server = new ToolServer();

  server.setRequestHandler(InitializeRequestSchema, ({ params: { protocolVersion: wanted } }) => ({
    protocolVersion: SUPPORTED_PROTOCOL_VERSIONS.includes(wanted)
      ? wanted
      : LATEST_PROTOCOL_VERSION,
    serverInfo: { name: 'desks', version: DESKS_VERSION },
    ...(tools.length > 0 ? { capabilities: { tools: {} }, instructions } : { capabilities: {} }),
  }));
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, operation: { description, input } }) => ({
      name,
      description,
      inputSchema: toolSchema(input),
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    try {
      const tool = tools.find(({ name }) => name === params.name);
      if (!tool) throw new InputError(`There is no tool "${params.name}".`);
      const text = tool.format(await run(tool.operation, params.arguments ?? {}, call, signal));
      return { content: [{ type: 'text', text }] };
    } catch (error) {
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  });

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
  const { openOffice } = await import('../../../core/office/client/connect');
  const office = await openOffice(call.folder, call.caller);
  signal.addEventListener('abort', () => office.close());
  try {
    signal.throwIfAborted();
    return await office.call(operation, input);
  } finally {
    office.close();
  }
}
