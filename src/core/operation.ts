import { t } from '@vscode/l10n';
import type * as z from 'zod';
import { Refusal } from '../base/errors';
import { parseWith } from '../base/validate';

/** Who acts: the user, one of the desks, or the user's own Claude Code through `desks mcp`. */
export type Caller = { kind: 'user' } | { kind: 'desk'; name: string } | { kind: 'session' };

export const user: Caller = { kind: 'user' };
export const onlyUser = ['user'] as const;
export const anyone = ['user', 'desk', 'session'] as const;

/** The caller as records name it: a desk's name, `user` or `session`. */
export function callerName(caller: Caller): string {
  return caller.kind === 'desk' ? caller.name : caller.kind;
}

export interface Call {
  /** The workspace folder, as a real path. */
  folder: string;
  caller: Caller;
}

/** Something that Desks can do. The editor, the CLI and the MCP tools are adapters over these. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output = unknown> {
  name: string;
  /** One sentence in English. Models read it where the operation is a tool. */
  description: string;
  input: Input;
  callers: readonly Caller['kind'][];
  /** Carries the type of the result; see `returns`. */
  output?: Output;
}

/** An operation that needs only files, and so runs in whichever process wants it. */
export interface FileOperation<
  Input extends z.ZodObject = z.ZodObject,
  Output = unknown,
> extends Operation<Input, Output> {
  run(input: z.output<Input>, call: Call): Output | Promise<Output>;
}

/** Declares an operation that the office handles, because it concerns what is alive. */
export function officeOperation<Input extends z.ZodObject, Output = void>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}

export function fileOperation<Input extends z.ZodObject, Output>(
  operation: FileOperation<Input, Output>,
): FileOperation<Input, Output> {
  return operation;
}

/** States the result type of an office operation: `output: returns<Exchange[]>()`. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
export function returns<Output>(): Output | undefined {
  return undefined;
}

/** Checks the caller and the input. Every route to an operation passes through here. */
export function admit<Input extends z.ZodObject>(
  operation: Operation<Input>,
  input: unknown,
  caller: Caller,
): z.output<Input> {
  if (!operation.callers.includes(caller.kind)) {
    throw new Refusal(
      operation.callers.includes('user')
        ? t('Only the user may do this ({0}).', operation.name)
        : t('Only a desk may do this ({0}).', operation.name),
    );
  }
  return parseWith(operation.input, input);
}

export async function perform<Input extends z.ZodObject, Output>(
  operation: FileOperation<Input, Output>,
  input: z.input<Input>,
  call: Call,
): Promise<Output> {
  return operation.run(admit(operation, input, call.caller), call);
}

/** An operation as a model sees it: under a short name, with a short text for a result. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Output = unknown> {
  name: string;
  operation: Operation<Input, Output>;
  format(output: Output): string;
}

export function tool<Input extends z.ZodObject, Output>(
  name: string,
  operation: Operation<Input, Output>,
  format: (output: Output) => string,
): Tool<Input, Output> {
  return { name, operation, format };
}

/** Something that the office tells its clients as it changes. */
export interface Topic<Value> {
  name: string;
  /** Carries the type of the value. */
  value?: Value;
}

export function topic<Value>(name: string): Topic<Value> {
  return { name };
}
