import { Command } from 'commander';

/** What a run of the CLI has from whoever started it. `process` is one. */
export interface Shell {
  cwd(): string;
  env: NodeJS.ProcessEnv;
  stdin: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: { write(text: string): unknown };
  stderr: { write(text: string): unknown };
  exitCode?: typeof process.exitCode;
}

/** The top command. */
export class Program extends Command {
  constructor(
    name: string,
    readonly shell: Shell,
  ) {
    super(name);
  }
}

export function shellOf(command: Command): Shell {
  if (command instanceof Program) return command.shell;
  if (!command.parent) throw new Error(`${command.name()} belongs to no program.`);
  return shellOf(command.parent);
}
