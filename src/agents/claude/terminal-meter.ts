import { EventEmitter, once } from 'node:events';
import { Meter } from './meter';

const readingWithinMs = 5000;

/** Turns what the status line of one terminal reports into charges. */
export class TerminalMeter {
  private readonly sessions = new Map<string, Meter>();
  private readonly readings = new EventEmitter<{ read: [] }>().setMaxListeners(0);
  private isBehind = false;

  /** The amount to charge for a session's running cost. */
  read(session: string, usd: number): number {
    const reading = { usd, errorUsd: 0 };
    // The line is first drawn before anything is typed, with what the conversation had cost before.
    const meter = this.sessions.get(session) ?? new Meter(reading);
    this.sessions.set(session, meter);
    this.isBehind = false;
    this.readings.emit('read');
    return meter.read(reading);
  }

  /**
   * Claude Code draws the line only when things are still, and in a quick loop they never are. So a
   * tool call waits for a reading, unless one has come since the last call.
   */
  async catchUp(): Promise<void> {
    if (this.isBehind) {
      const signal = AbortSignal.timeout(readingWithinMs);
      await once(this.readings, 'read', { signal }).catch(() => undefined);
    }
    this.isBehind = true;
  }
}
