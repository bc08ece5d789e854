import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { Log, sizeOf } from '../../base/log';
import { mebibyte } from '../../base/text';
import type { AgentEvent } from '../agent/events';
import { entrySchema, type Entry, type Origin } from './entry';
import type { Prompt } from './work';

type ToolEntry = Entry & { kind: 'tool' };

/** A page shows this much. The full record is the transcript, which the archive keeps. */
const shownBytes = mebibyte;
const maxToolText = 4000;
const streamEveryMs = 40;

function logIn(folder: string): Log<typeof entrySchema> {
  return new Log(path.join(folder, 'history.jsonl'), entrySchema);
}

/** The latest entries of the desk whose private folder this is, oldest first. */
export function readHistory(folder: string): Entry[] {
  return latestOf(logIn(folder).read(shownBytes));
}

/** The entries from a time on, and perhaps some before it. Older ones are not read. */
export function historySince(folder: string, since: number): Entry[] {
  return latestOf(logIn(folder).recent(({ at }) => at < since));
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

  message({ from, text, card }: Prompt): void {
    const items = card?.items?.map((item) => ({
      ...item,
      text: item.text && cut(item.text, maxToolText),
    }));
    this.keep({ ...this.stamp(), kind: 'message', from, text, card: card && { ...card, items } });
  }

  notice(text: string, isError = false): void {
    this.keep({ ...this.stamp(), kind: 'notice', text, isError });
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
        return this.notice(event.reason, true);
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

  /** Closes what an ended process left open, and keeps the file from growing without end. */
  tidy(): void {
    if (this.streaming) this.endText(this.streaming.entry.text);
    for (const id of this.openCalls.keys()) {
      this.record({ type: 'tool-result', id, text: t('The desk stopped.'), isError: true });
    }
    if (sizeOf(this.log.file) > 4 * shownBytes) this.log.rewrite(readHistory(this.folder));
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
