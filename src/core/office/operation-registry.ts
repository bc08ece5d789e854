import { t } from '@vscode/l10n';
import type * as z from 'zod';
import type { HostTool } from '../agent/host';
import { InputError } from '../../base/errors';
import { admit, type Call, type FileOperation, type Operation, type Tool } from '../operation';
import type { Desk } from '../team/team';

export interface OfficeCall extends Call {
  /** Aborts when the caller has gone. */
  signal: AbortSignal;
  /** Set when the call is a desk's tool call. */
  toolCallId?: string;
}

type Handler<Input extends z.ZodObject, Output> = (
  input: z.output<Input>,
  call: OfficeCall,
) => Output | Promise<Output>;

/** Connects operations to their handlers, for clients and for desks' tools alike. */
export class OperationRegistry {
  private readonly handlers = new Map<string, (input: unknown, call: OfficeCall) => unknown>();
  private readonly tools: { tool: Tool; isFor: (desk: Desk) => boolean }[] = [];

  constructor(private readonly folder: string) {}

  handle<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    handler: Handler<Input, NoInfer<Output>>,
  ): void {
    this.handlers.set(operation.name, (input, call) =>
      handler(admit(operation, input, call.caller), call),
    );
  }

  /** Gives desks a tool. A file operation needs no handler, though one that is set is used. */
  offer(tool: Tool, isFor: (desk: Desk) => boolean = () => true): void {
    const { operation } = tool;
    if (isFileOperation(operation) && !this.handlers.has(operation.name)) {
      this.handle(operation, (input, call) => operation.run(input, call));
    }
    this.tools.push({ tool, isFor });
  }

  /** Lets one feature use another's operation. */
  async call<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
    call: Pick<OfficeCall, 'caller'> & Partial<OfficeCall>,
  ): Promise<Output> {
    const whole = { signal: new AbortController().signal, ...call };
    return (await this.dispatch(operation.name, input, whole)) as Output;
  }

  dispatch(name: string, input: unknown, call: Omit<OfficeCall, 'folder'>): unknown {
    const handler = this.handlers.get(name);
    if (!handler) {
      throw new InputError(
        t('The running office does not know "{0}". Stop it, and try again.', name),
      );
    }
    return handler(input, { ...call, folder: this.folder });
  }

  toolsOf(desk: Desk): HostTool[] {
    const caller = { kind: 'desk', name: desk.name } as const;
    return this.tools
      .filter(({ isFor }) => isFor(desk))
      .map(({ tool }) => ({
        name: tool.name,
        description: tool.operation.description,
        input: tool.operation.input,
        run: async (input, { id, signal }) =>
          tool.format(
            await this.dispatch(tool.operation.name, input, { caller, signal, toolCallId: id }),
          ),
      }));
  }
}

function isFileOperation(operation: Operation): operation is FileOperation {
  return 'run' in operation;
}
