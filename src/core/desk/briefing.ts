import { rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { namesIn } from '../../base/folders';
import { shortHash, statsOf } from '../../base/paths';
import { Store } from '../../base/store';
import type { AgentEvent } from '../agent/events';
import type { BriefingPart } from '../agent/spec';
import { changesBetween, partsChangedBetween } from './briefing-changes';

const partsSchema = z.array(
  z.object({ title: z.string(), text: z.string(), changesOften: z.boolean().optional() }),
);
const schema = z.object({ opening: partsSchema.optional(), told: partsSchema.optional() });

/** As long as Claude Code keeps a conversation by default. */
const keptMs = 30 * 24 * 3600 * 1000;
/** The most that can go along with a tool's result. */
const maxMidTurnLength = 6000;

/**
 * What one conversation has been told. A model's cache holds a prefix, so a system prompt that
 * changed would put the whole history on the bill again. It stays as it was when the conversation
 * began, through any sleep or restart, and what changes is told in messages.
 */
export class Briefing {
  /** What its system prompt holds. */
  readonly opening: BriefingPart[];
  private readonly store: Store<typeof schema>;
  private told: BriefingPart[];
  private isStored = false;
  private isOutdated = false;
  private retelling?: string;

  /** `folder` is the desk's private one. `current` gives the briefing as it is now. */
  constructor(
    folder: string,
    conversation: { key: string; isResumed: boolean },
    private readonly current: () => BriefingPart[],
  ) {
    const briefings = path.join(folder, 'briefings');
    this.store = new Store(path.join(briefings, `${shortHash(conversation.key)}.json`), schema);
    const { opening, told } = conversation.isResumed ? this.store.read() : {};
    this.opening = opening ?? current();
    this.told = told ?? this.opening;
    if (!conversation.isResumed) removeUnused(briefings);
  }

  /** What has changed since it was last told, which then counts as told. */
  takeChanges(maxLength = Infinity): string {
    const now = this.current();
    const changes = changesBetween(this.told, now);
    this.isOutdated = false;
    if (changes === '' || changes.length > maxLength) return '';
    this.tell(now);
    return changes;
  }

  /** Has the changes told at the next step, where they would wait for the next message. */
  markOutdated(): void {
    this.isOutdated = true;
  }

  takeUrgentChanges(): string {
    const changes = this.isOutdated ? this.takeChanges(maxMidTurnLength) : '';
    return changes && `[Desks] ${changes}`;
  }

  /** A summary may drop any change, so all that differs from the system prompt is given whole. */
  afterCompaction(): string {
    if (this.retelling === undefined) {
      this.tell(this.current());
      this.retelling = partsChangedBetween(this.opening, this.told);
    }
    return this.retelling;
  }

  /** Only a reply shows that the conversation has what it was told. Until then, it would be told again. */
  follow({ type }: AgentEvent): void {
    if (type !== 'text' && type !== 'tool-call') return;
    this.retelling = undefined;
    if (this.isStored) return;
    const { opening, told } = this;
    this.store.write({ opening, told: told === opening ? undefined : told });
    this.isStored = true;
  }

  private tell(parts: BriefingPart[]): void {
    this.told = parts;
    this.isStored = false;
    this.retelling = undefined;
  }
}

/** Should such a conversation resume after all, it opens with the briefing of that day. */
function removeUnused(folder: string): void {
  for (const name of namesIn(folder)) {
    const file = path.join(folder, name);
    if (Date.now() - (statsOf(file)?.mtimeMs ?? 0) > keptMs) rmSync(file, { force: true });
  }
}
