import path from 'node:path';
import type { SessionEvent } from '../../../claude/events';
import type { Message } from '../../../desk/work';
import { isInside, realPath } from '../../../files/paths';
import { commandOf } from '../../../gate/call';
import { commandEffects } from '../../../gate/command';
import { Ownership } from '../../../gate/ownership';
import { statsOf } from '../../../gate/rules/files';
import { OwnRules } from '../../../gate/rules/own';
import { archivesOf } from '../../../handoff/archive';
import { ownFilesOf } from '../../../handoff/keeping';
import { handoffOf } from '../../../handoff/locate';
import { isProhibition } from '../../../handoff/forbidding';
import { isStandingOrder } from '../../../handoff/wording';
import type { Desk, Team } from '../../../team/team';

const onlyLooksOrAnswers =
  /^(?:Read|Glob|Grep|ToolSearch|mcp__desks__(?:reply|(?:search|list|read)\w*))$/;
/** File systems round the times of changes. */
const clockSlackMs = 2000;

/** What a desk has done in one piece of work. */
export class Doings {
  readonly since = Date.now() - clockSlackMs;
  /** Whether it called `update_handoff`, whose change may still wait to be written. */
  hasUpdated = false;
  /** Whether it called a tool that does more than look or answer. */
  hasActed = false;

  private readonly handoffTime: number | undefined;
  /** Its Write and Edit calls, by id. One that failed is dropped. */
  private readonly writes = new Map<string, string>();
  private readonly commands: string[] = [];

  constructor(
    private readonly cwd: string,
    private readonly handoff: string,
  ) {
    this.handoffTime = changedAt(handoff);
  }

  get hasHandoffChanged(): boolean {
    return changedAt(this.handoff) !== this.handoffTime;
  }

  observe(event: SessionEvent): void {
    if (event.type === 'tool-result' && event.isError) this.writes.delete(event.id);
    if (event.type !== 'tool-call') return;
    const { id, tool, input } = event;
    const file = input.file_path ?? input.notebook_path;
    this.hasActed ||= !onlyLooksOrAnswers.test(tool);
    if (tool === 'Bash') this.commands.push(commandOf(input) ?? '');
    if (/^(?:Write|(?:Notebook)?Edit)$/.test(tool) && typeof file === 'string') {
      this.writes.set(id, path.resolve(this.cwd, file));
    }
  }

  /** A turn to update the handoff costs money, so there must be something to remember: a deed, or a rule. */
  isUpdateOwed({ kind, from, text, isAside }: Message): boolean {
    // A job is an aside, and has caps of its own.
    if (this.hasUpdated || this.hasHandoffChanged || kind === 'chore' || isAside) return false;
    if (this.writes.size > 0) return true;
    const isQuestion = kind === 'question' || (from !== 'office' && /[?？]$/.test(text.trimEnd()));
    return !isQuestion && (this.hasActed || isProhibition(text, true) || isStandingOrder(text));
  }

  /** Real paths. A command may have been denied, so its files count only if they did change. */
  filesWritten(): string[] {
    const made = this.commands
      .flatMap((command) => filesWrittenBy(command, this.cwd))
      .filter((file) => (changedAt(file) ?? 0) >= this.since);
    return [...this.writes.values(), ...made].map((file) => realPath(file));
  }
}

/** Tells whether a changed file is the desk's memory, or the output of this work. */
export function outputTest(team: Team, desk: Desk, work: Doings[]): (file: string) => boolean {
  const { folder } = team;
  const memory = ownFilesOf(folder, desk).flatMap((file) => [file, ...archivesOf(file)]);
  const written = work.flatMap((doings) => doings.filesWritten());
  const named = new Set([...memory, ...written].map((file) => file.normalize()));
  const ownership = Ownership.of(team, (each) => handoffOf(folder, each).file);
  const since = Math.min(...work.map((doings) => doings.since));
  // In its own folders, what was already lying there uncommitted is not its output.
  const isNewAndOwn = (file: string): boolean =>
    ownership.ownersOf(file).includes(desk.name) &&
    (changedAt(file) ?? changedAt(path.dirname(file)) ?? since) >= since;
  return (file) => isInside(folder, file) && (named.has(file.normalize()) || isNewAndOwn(file));
}

function filesWrittenBy(command: string, cwd: string): string[] {
  try {
    const { touches } = commandEffects(command, { cwd, env: process.env, rules: new OwnRules() });
    return touches.flatMap(({ how, path: file }) => (how === 'write' && file ? [file] : []));
  } catch {
    // The gate could not read it either, so it did not run.
    return [];
  }
}

function changedAt(file: string): number | undefined {
  return statsOf(file)?.mtimeMs;
}
