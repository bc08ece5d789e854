import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { Log, sizeOf } from '../../base/log';
import type { AgentEvent } from '../agent/events';
import { entrySchema, type Entry, type Origin } from './entry';
import type { Prompt } from './work';

type ToolEntry = Entry & { kind: 'tool' };

const firstReadBytes = 256 * 1024;
const maxToolText = 4000;
const streamEveryMs = 40;

function logIn(folder: string): Log<typeof entrySchema> {
  return new Log(path.join(folder, 'history.jsonl'), entrySchema);
}

/** All entries of the desk whose private folder this is, oldest first. */
export function readHistory(folder: string): Entry[] {
  return latestOf(logIn(folder).read());
}

/** The entries from a time on, and perhaps some before it. Older ones are not read. */
export function historySince(folder: string, since: number): Entry[] {
  return latestOf(logIn(folder).recent(({ at }) => at < since));
}

/** A stretch of a history: so many entries before a time, and so many from it on. */
export interface Stretch {
  at: number;
  earlier: number;
  later: number;
}

/** It reads back from the end only as far as it must, so a long history opens as fast as a short one. */
export function historyAround(
  folder: string,
  { at, earlier, later }: Stretch,
): { entries: Entry[]; hasEarlier: boolean; hasLater: boolean } {
  const log = logIn(folder);
  for (let bytes = firstReadBytes; ; bytes *= 4) {
    // The result of a call may be within reach where its start is not.
    const all = latestOf(log.read(bytes)).sort((a, b) => a.at - b.at);
    const middle = all.findLastIndex((entry) => entry.at < at) + 1;
    if (middle <= earlier && bytes < sizeOf(log.file)) continue;
    return {
      entries: all.slice(Math.max(0, middle - earlier), middle + later),
      hasEarlier: middle > earlier,
      hasLater: all.length > middle + later,
    };
  }
}

function latestOf(entries: Iterable<Entry>): Entry[] {
  const latest = new Map<string, Entry>();
  for (const entry of entries) latest.set(entry.id, entry);
  return [...latest.values()];
}

/** Turns what happens at a desk into the entries of its conversation page, and keeps them. */
export class History {
  private readonly log: Log<typeof entrySchema>;
  private readonly openCalls = new Map<string, ToolEntry>();
  private streaming?: { entry: Entry & { kind: 'text' }; timer?: NodeJS.Timeout };

  constructor(
    private readonly folder: string,
    private readonly desk: { show(entry: Entry): void; origin(): Origin },
  ) {
    this.log = logIn(folder);
  }

  message({ from, text, card, recalled }: Prompt): void {
    const items = card?.items?.map((item) => ({
      ...item,
      text: item.text && cut(item.text, maxToolText),
    }));
    this.keep({
      ...this.stamp(),
      kind: 'message',
      from,
      text,
      recalled,
      card: card && { ...card, items },
    });
  }

  notice(text: string, isError = false): void {
    this.keep({ ...this.stamp(), kind: 'notice', text, isError });
  }

  /** Notes the user's answers to the questions of an open call. They are kept with its result. */
  answered(callId: string, answers: Record<string, string>): void {
    const entry = this.openCalls.get(callId);
    if (entry) entry.answers = answers;
  }

  record(event: AgentEvent): void {
    switch (event.type) {
      case 'text-delta':
        return this.stream(event.text);
      case 'text':
        return this.endText(event.text);
      case 'tool-call': {
        const { id, tool, input, bySubagent } = event;
        const summary = cut(event.summary ?? '', 200);
        const shown = cut(JSON.stringify(input, cutLongValues, 2), 4 * maxToolText);
        const entry: ToolEntry = {
          ...this.stamp(),
          kind: 'tool',
          callId: id,
          tool,
          summary,
          input: shown,
          bySubagent,
        };
        this.openCalls.set(id, entry);
        return this.keep(entry);
      }
      case 'tool-result': {
        const entry = this.openCalls.get(event.id);
        this.openCalls.delete(event.id);
        const result = { text: cut(event.text, maxToolText), isError: event.isError };
        if (entry) this.keep({ ...entry, result });
        return;
      }
      case 'exit-hook-failed':
        return this.notice(event.reasons.join('\n'), true);
      case 'compacted':
        return this.notice(t('Claude Code summarised the conversation so far.'));
      case 'turn-ended':
        if (this.streaming) this.endText(this.streaming.entry.text);
        return;
      default:
    }
  }

  /** Shows another desk's entries before its own, as after a rename. */
  takeOver(other: History): void {
    this.log.rewrite([...readHistory(other.folder), ...readHistory(this.folder)]);
  }

  /** Closes what an ended process left open. */
  tidy(): void {
    if (this.streaming) this.endText(this.streaming.entry.text);
    for (const id of this.openCalls.keys()) {
      this.record({ type: 'tool-result', id, text: t('The desk stopped.'), isError: true });
    }
  }

  private stream(delta: string): void {
    const streaming = (this.streaming ??= { entry: { ...this.stamp(), kind: 'text', text: '' } });
    streaming.entry.text += delta;
    streaming.timer ??= setTimeout(() => {
      streaming.timer = undefined;
      this.desk.show(streaming.entry);
    }, streamEveryMs);
  }

  private endText(text: string): void {
    const begun = this.streaming?.entry ?? this.stamp();
    clearTimeout(this.streaming?.timer);
    this.streaming = undefined;
    this.keep({ ...begun, kind: 'text', text });
  }

  private stamp(): Origin & { id: string; at: number } {
    return { id: randomUUID(), at: Date.now(), ...this.desk.origin() };
  }

  private keep(entry: Entry): void {
    this.desk.show(entry);
    try {
      this.log.append(entry);
    } catch (error) {
      // The page is a convenience: a full disk must not stop the work itself.
      console.error(error);
    }
  }
}

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

function cutLongValues(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? cut(value, maxToolText) : value;
}
