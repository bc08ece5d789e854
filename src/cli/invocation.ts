import { isUtf8 } from 'node:buffer';
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { InvalidArgumentError, type Command } from 'commander';
import type * as z from 'zod';
import { credentialOf } from '../agents';
import { InputError, Refusal, unlessMissing } from '../base/errors';
import { realPath } from '../base/paths';
import { mebibyte } from '../base/text';
import type { OfficeClient } from '../core/office/client/client';
import {
  admit,
  perform,
  user,
  type Caller,
  type FileOperation,
  type Operation,
} from '../core/operation';
import { printable } from './print';
import { type Shell, shellOf } from './program';
import { afterCommand } from './features';

const maxStdinMebibytes = 4;

/** One run of the CLI: which folder, who acts, and how to answer. */
export class Invocation {
  readonly folder: string;
  /** With `DESKS_DESK` the CLI acts as that desk; with `DESKS_SESSION`, as the user's Claude Code. */
  readonly caller: Caller;
  readonly isJson: boolean;
  private readonly shell: Shell;

  constructor(program: Command) {
    this.shell = shellOf(program);
    const { folder, json = false } = program.optsWithGlobals<{ folder?: string; json?: boolean }>();
    const { DESKS_DESK: desk, DESKS_FOLDER: teamFolder } = this.shell.env;
    if (teamFolder && !desk) {
      throw new Refusal(
        t('A desk cannot act as the user: DESKS_FOLDER is set, and DESKS_DESK is not.'),
      );
    }
    const given = folder ?? (desk ? teamFolder : undefined) ?? '.';
    const resolved = path.resolve(this.shell.cwd(), given);
    if (!unlessMissing(() => statSync(resolved))?.isDirectory()) {
      throw new InputError(t('{0} is not a folder.', given));
    }
    this.folder = realPath(resolved);
    const outsider: Caller = this.shell.env.DESKS_SESSION ? { kind: 'session' } : user;
    this.caller = desk ? { kind: 'desk', name: desk } : outsider;
    this.isJson = json;
  }

  perform<Input extends z.ZodObject, Output>(
    operation: FileOperation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output> {
    return perform(operation, input, this);
  }

  /** Calls the office, starting one if need be. */
  call<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output> {
    admit(operation, input, this.caller);
    return this.withOffice((office) => office.call(operation, input));
  }

  /** Calls the office if one runs, and gives `undefined` if not. */
  async callIfOpen<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output | undefined> {
    admit(operation, input, this.caller);
    const { connectOffice } = await import('../core/office/client/connect');
    const office = await connectOffice(this.folder, this.caller);
    return office?.call(operation, input).finally(() => office.close());
  }

  async withOffice<T>(use: (office: OfficeClient) => Promise<T>): Promise<T> {
    const { openOffice, credentialWarning } = await import('../core/office/client/connect');
    const office = await openOffice(this.folder, this.caller);
    const warning =
      this.caller.kind === 'user' && credentialWarning(office.info, credentialOf(this.shell.env));
    if (warning) this.remark(warning);
    return use(office).finally(() => office.close());
  }

  /** Prints `value` as JSON, or else what `describe` makes of it. */
  print<Value>(value: Value, describe: (value: Value) => string): void {
    const text = this.isJson ? JSON.stringify(value) : printable(describe(value));
    if (text !== '') this.shell.stdout.write(`${text}\n`);
  }

  /** Says something that is not the result. */
  remark(text: string): void {
    this.shell.stderr.write(`${printable(text)}\n`);
  }

  /** Whether a person is there to answer a question. */
  get isAttended(): boolean {
    return !this.isJson && this.shell.stdin.isTTY === true;
  }

  /** Asks for a yes. Anything else is a no. */
  async confirm(question: string): Promise<boolean> {
    const { createInterface } = await import('node:readline');
    this.shell.stderr.write(`${printable(question)} [y/N] `);
    const lines = createInterface({ input: this.shell.stdin });
    const first = await lines[Symbol.asyncIterator]().next();
    lines.close();
    return !first.done && /^\s*y/i.test(first.value);
  }

  /** Makes the exit code say that the answer is no. */
  answerNo(): void {
    this.shell.exitCode = 1;
  }
}

/** Wraps a command's action, handing it the invocation before its arguments and options. */
export function action<Args extends unknown[]>(
  run: (cli: Invocation, ...args: Args) => void | Promise<void>,
): (this: Command, ...args: Args) => Promise<void> {
  return async function (...args) {
    const cli = new Invocation(this);
    if (cli.caller.kind === 'user' && !this.optsWithGlobals().folder) await warnOfSubfolder(cli);
    await run(cli, ...args);
    // A command that did its job does not fail over upkeep.
    if (cli.caller.kind === 'user')
      await Promise.allSettled(afterCommand.map((run) => run(cli.folder, firstWordOf(this))));
  };
}

function firstWordOf(command: Command): string {
  return command.parent?.parent ? firstWordOf(command.parent) : command.name();
}

/** A subfolder inherits the desks, so it looks like the team's own folder, and is not. */
async function warnOfSubfolder(cli: Invocation): Promise<void> {
  const hasDesks = (folder: string): boolean => existsSync(path.join(folder, '.claude', 'agents'));
  if (hasDesks(cli.folder)) return;
  const { foldersUpFrom } = await import('../core/team/discovery');
  const team = foldersUpFrom(cli.folder).inherited.find(hasDesks);
  if (team === undefined) return;
  cli.remark(
    t(
      'This subfolder has a queue and an office of its own. For those of the team, run this in {0}.',
      team,
    ),
  );
}

/** A text argument; `-` reads it from standard input. */
export async function textOrStdin(argument: string): Promise<string> {
  if (argument !== '-') return argument;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > maxStdinMebibytes * mebibyte) {
      throw new InputError(
        t('{0} is larger than the limit of {1} MiB.', 'stdin', maxStdinMebibytes),
      );
    }
  }
  const input = Buffer.concat(chunks);
  if (isUtf8(input)) return new TextDecoder().decode(input);
  throw new InputError(t('{0} is not UTF-8 text. Save it with the encoding UTF-8.', 'stdin'));
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError(t('It must be a number above 0.'));
}
