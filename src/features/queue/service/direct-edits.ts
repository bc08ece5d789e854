import { realpathSync } from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../../base/errors';
import { knownEditsOf, stampOf } from '../../../base/known-edits';
import { pathKey, statsOf } from '../../../base/paths';
import type { Work } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';

/** A tool call of a desk's that may have written a file. */
export interface Writer {
  desk: string;
  work: Work | undefined;
  /** The files that it names. A command names none, and may write any. */
  files?: string[];
}

type Span = Writer & { from: number; to: number };

const keptCalls = 500;
/** A file's time comes from a coarser clock than ours. */
const slackMs = 10;

/** Gives a way to tell which desks may have written a file with their own tools, past the queue's. */
export function watchDirectEdits({ folder, guards, roster }: Office): (file: string) => Writer[] {
  const calls = new Map<string, Span>();

  guards.add('record', ({ id, kind, paths, cwd }, { desk, work }) => {
    if (kind !== 'write' && kind !== 'command' && kind !== 'mcp') return undefined;
    const files = kind === 'write' ? paths.map((file) => path.resolve(cwd, file)) : undefined;
    calls.set(id, { desk: desk.name, work, files, from: Date.now() - slackMs, to: Infinity });
    const [oldest] = calls.keys();
    if (calls.size > keptCalls && oldest !== undefined) calls.delete(oldest);
    return undefined;
  });
  const end = (call: Span | undefined): void => {
    if (call) call.to = Math.min(call.to, Date.now() + 1);
  };
  roster.on('event', ({ name, work }, event) => {
    if (event.type === 'tool-result') end(calls.get(event.id));
    if (event.type !== 'tasks') return;
    // What runs in the background is a command that has yet to end.
    const key = `background:${work?.id ?? ''}`;
    const span = { desk: name, work, from: Date.now() - slackMs, ...calls.get(key), to: Infinity };
    if (event.tasks.length === 0) end(calls.get(key));
    else if (work) calls.set(key, span);
  });
  roster.on('finished', (_desk, work) => {
    for (const call of calls.values()) if (call.work === work) end(call);
  });

  return (file) => {
    const real = calls.size > 0 ? realPathOf(path.join(folder, file)) : undefined;
    const stats = real === undefined ? undefined : statsOf(real);
    if (real === undefined || !stats) return [];
    const isNamed = (named: string): boolean =>
      pathKey(realPathOf(named) ?? named) === pathKey(real);
    const writers = [...calls.values()].filter(
      ({ from, to, files }) =>
        from <= stats.ctimeMs && stats.ctimeMs <= to && (files?.some(isNamed) ?? true),
    );
    // Desks' own writes, and saves in the editor, leave a note.
    const isKnown = writers.length > 0 && knownEditsOf(real).at(-1)?.to === stampOf(stats);
    return isKnown ? [] : writers;
  };
}

function realPathOf(file: string): string | undefined {
  return unlessMissing(() => realpathSync.native(file));
}
