import { isUnclosed, outlineOf, pinComment, type Block, type Outline } from './blocks';
import { datelineOf, type Dateline } from './dateline';
import { hasDate } from './dates';
import { isProhibition } from './forbidding';
import { agesOfEntries, datedNotesAmong, rewrittenAmong } from './history';
import { findImports } from '../../core/team/imports';
import { endsInColon } from './labels';
import { markedSection, type Section } from './sections';
import { bindingSentences, noteLength, oneLine, wordsOf } from './shorten';
import { isMarkedOpen } from './unfinished';
import * as wording from './wording';

export type Fate = 'keep' | 'shorten' | 'archive';

/** What a block is to the desk. */
export type Role =
  | wording.Topic
  | 'pinned'
  /** The title, the date, front matter, `@` lines and link targets. */
  | 'frame'
  /** What the last distillation left: its pointer into the archive, or the mark of a cut table or section. */
  | 'index'
  | 'log'
  | 'reference';

export interface Part {
  block: Block;
  role: Role;
  /** The role of its surroundings, which the rest of a block that holds a prohibition shares. */
  setting: Role;
  /** In a log, how many entries are newer. */
  age: number;
  /** The least that may become of it. */
  floor: Fate;
  /** What it becomes when it is shortened by rule. */
  short: string | undefined;
}

/** A handoff as it is understood. `parts` matches `blocks` one to one. */
export interface Reading extends Outline {
  text: string;
  parts: Part[];
  dateline: Dateline | undefined;
}

export const indexMark = '<!-- archive -->';
export const pinMark = '📌';
export const pins = new RegExp(`${pinMark} ?| ?${pinComment}`, 'gu');

/** Roles whose words are never put otherwise. */
export const binding: ReadonlySet<Role> = new Set(['prohibition', 'open', 'pinned', 'frame']);
/** Roles that keep at least a line for each item. */
const remembered: ReadonlySet<Role> = new Set(['lesson', 'caution', 'shipped']);
const past: ReadonlySet<Role> = new Set(['log', 'finished']);

const roleOfSection: Record<Section, Role> = {
  rules: 'prohibition',
  open: 'open',
  lessons: 'lesson',
  state: 'current',
  log: 'finished',
};

/** What a block hands down to those that hang on it. */
interface Scope extends Pick<Part, 'role' | 'age'> {
  /** In a sorted handoff, which is taken at its word about what is past. */
  section?: Section;
}

/** Whether this is the line that ends a section which has lost blocks. */
export function isCutMark({ plain: text }: Block): boolean {
  return text.startsWith('> … ') && text.endsWith(indexMark);
}

let latest: WeakRef<Reading> | undefined;

/** Reading a long handoff is slow, and one step after another asks for the same text. */
export function readingOf(text: string): Reading {
  const known = latest?.deref();
  if (known?.text === text) return known;
  const reading = read(text);
  latest = new WeakRef(reading);
  return reading;
}

function read(text: string): Reading {
  const outline = outlineOf(text);
  const headings = outline.blocks.filter(({ kind }) => kind === 'heading');
  const title = titleAmong(headings);
  const ages = agesOfEntries(
    outline.blocks.filter((block) => (block.kind === 'heading' ? block !== title : block.headsDay)),
  );
  const rewritten = rewrittenAmong(outline.blocks, ages);
  const datedNotes = datedNotesAmong(outline.blocks);
  const dateline = datelineOf(outline.blocks, title);
  const scopes: Scope[] = [];

  const parts = outline.blocks.map((block): Part => {
    const outer = (block.parent && scopes[block.parent.id]) ?? { role: 'reference', age: 0 };
    const isEntry = ages.has(block) && (outer.section ?? 'log') === 'log';
    const age = (isEntry ? ages.get(block) : undefined) ?? outer.age;
    const topic = (): wording.Topic | undefined => topicIn(outer, block, rewritten.has(block));
    if (block.kind === 'heading') {
      const marked = markedSection(block.plain);
      const own = block === title ? titleRole(block) : headingRole(block, outer, topic(), isEntry);
      const setting = marked && own !== 'pinned' ? roleOfSection[marked] : own;
      scopes.push({ role: setting, age, section: marked ?? outer.section });
      // An empty "Prohibitions" is a place to write in.
      const isForm =
        block.children.length === 0 && age === 0 && !['reference', 'log'].includes(setting);
      const role = block === title ? 'frame' : setting;
      const floor = isForm || marked || role === 'frame' || role === 'pinned' ? 'keep' : 'archive';
      return { block, role, setting, age, floor, short: undefined };
    }
    const isDatedNote = outer.role === 'reference' && datedNotes.has(block);
    const setting = isEntry
      ? headingRole(block, outer, topic(), true)
      : settingOf(block, isDatedNote ? 'finished' : outer.role, topic);
    const isFrame = framesFile(block, dateline);
    const own = markedRole(block, setting) ?? (isFrame ? 'frame' : plainRole(block, setting));
    const role = outer.section === 'open' && own === 'current' ? 'open' : own;
    scopes.push({ ...outer, role: handsDown(block, role) ? role : setting, age });
    return { block, role, setting, age, ...leastOf(block, role, setting, isFrame) };
  });
  return { ...outline, text, parts, dateline };
}

/** "This week:" is no open item itself, and the items below it still are. */
function handsDown({ kind, plain: text }: Block, role: Role): boolean {
  if (role === 'frame' || role === 'current') return false;
  return kind === 'item' || role === 'pinned' || endsInColon(text);
}

/** The first heading, unless it is just the first of the sections. */
function titleAmong([first, ...others]: Block[]): Block | undefined {
  if (first?.level !== 1) return undefined;
  const hasPeers = others.some(({ level }) => level === 1);
  return hasPeers && (hasDate(first.plain.slice(0, 200)) || wording.topicOf(wordsOf(first)))
    ? undefined
    : first;
}

/** "Sales: current state" names the file, and says nothing of its sections. "Lessons" does. */
function titleRole(title: Block): Role {
  const topic = wording.topicOf(wordsOf(title));
  return topic === 'lesson' || topic === 'prohibition' ? topic : 'reference';
}

/** What a heading or lead-in says, where that counts. */
function topicIn(outer: Scope, block: Block, isRewritten: boolean): wording.Topic | undefined {
  const topic = wording.topicOf(wordsOf(block));
  const isOvertaken = isRewritten && past.has(outer.role);
  if (isOvertaken && (topic === 'open' || topic === 'current')) return undefined;
  const isSettledBySorting = topic === 'finished' || topic === 'current' || topic === 'decision';
  return outer.section && isSettledBySorting ? undefined : topic;
}

function headingRole(
  heading: Block,
  { role: outer }: Scope,
  topic: wording.Topic | undefined,
  isLogEntry: boolean,
): Role {
  if (outer === 'pinned' || isPinned(heading)) return 'pinned';
  if (topic === 'prohibition' || outer === 'prohibition') return 'prohibition';
  if (remembered.has(outer) && topic !== 'open' && topic !== 'finished') return outer;
  if (!isLogEntry) return narrowed(outer, topic, heading);
  return outer === 'decision' || (outer === 'open' && topic !== 'finished') ? outer : 'log';
}

/** A lead-in such as "**Remaining:**" works as a small heading. */
function settingOf(block: Block, outer: Role, ownTopic: () => wording.Topic | undefined): Role {
  const { kind, plain: text, children } = block;
  const isLeadIn = children.length > 0 && (kind === 'paragraph' || endsInColon(text));
  if (!isLeadIn || text.length > 100 || outer === 'pinned' || outer === 'prohibition') return outer;
  const topic = ownTopic();
  if (remembered.has(outer) && topic !== 'prohibition' && topic !== 'open') return outer;
  return narrowed(outer, topic, block);
}

/** The role below a heading or lead-in about `topic`, which itself stands in `outer`. */
function narrowed(outer: Role, topic: wording.Topic | undefined, { children }: Block): Role {
  if (outer === 'log' && topic === 'finished') return 'log';
  // A write-up of open work explains it. It is the plain list of things to do that binds.
  const isWriteUp = children.some(({ kind }) => kind === 'code' || kind === 'paragraph');
  return topic ?? (outer === 'open' && isWriteUp ? 'current' : outer);
}

/** The role that a block has wherever it stands. */
function markedRole(block: Block, setting: Role): Role | undefined {
  const { kind, plain: text } = block;
  const mayBeIndex = kind === 'quote' || kind === 'row';
  if (mayBeIndex && text.includes(indexMark) && !text.includes('\n')) return 'index';
  if (kind === 'rule') return undefined;
  if (setting === 'pinned' || isPinned(block)) return 'pinned';
  if (kind === 'front-matter' || isUnclosed(block)) return 'frame';
  if (setting === 'prohibition') return 'prohibition';
  if (kind === 'code') return isProhibition(text, false) ? 'prohibition' : undefined;
  const isShippedLeadIn = setting === 'shipped' && kind === 'paragraph' && endsInColon(text);
  if (!isShippedLeadIn && isProhibition(text, text.length <= noteLength)) {
    return 'prohibition';
  }
  return isMarkedOpen(text) ? 'open' : undefined;
}

function plainRole(block: Block, setting: Role): Role {
  const { kind, plain: text } = block;
  if (kind === 'rule') return 'reference';
  if (remembered.has(setting)) return setting;
  if (wording.isLabelledLesson(text)) return 'lesson';
  const isNote = kind !== 'code' && text.length <= noteLength;
  if (isNote && setting !== 'open' && wording.isStandingOrder(text)) return 'caution';
  if (setting !== 'log' && setting !== 'decision' && wording.isTicked(text)) return 'finished';
  // Long prose and code under "Next steps" are not items that must stay, nor is one with a ✅.
  const isItem =
    kind === 'item' || kind === 'row' || (isNote && block.parent?.children.length === 1);
  return setting === 'open' && (!isItem || wording.isMarkedDone(text)) ? 'current' : setting;
}

function isPinned({ kind, plain: text }: Block): boolean {
  return kind !== 'code' && (text.includes(pinMark) || text.includes(pinComment));
}

function framesFile(block: Block, dateline: Dateline | undefined): boolean {
  const { kind, plain: text } = block;
  if (block === dateline?.block || block === dateline?.footer) return text.length <= noteLength;
  return kind !== 'code' && (/^ {0,3}\[[^\]]+\]:\s/.test(text) || findImports(text).length > 0);
}

function leastOf(
  block: Block,
  role: Role,
  setting: Role,
  isFrame: boolean,
): Pick<Part, 'floor' | 'short'> {
  const { kind, plain: text, level, children } = block;
  if (binding.has(role)) {
    const isBoundAnyway =
      role !== 'prohibition' ||
      setting === 'prohibition' ||
      (setting === 'open' && kind === 'item') ||
      remembered.has(setting) ||
      isMarkedOpen(text) ||
      isFrame;
    const short = isBoundAnyway ? undefined : bindingSentences(block);
    return { floor: short ? 'shorten' : 'keep', short };
  }
  const short = oneLine(block, past.has(role) || role === 'shipped' ? 90 : 130);
  const isEntry =
    kind === 'paragraph'
      ? children.length === 0
      : level === 0 && ['item', 'row', 'quote'].includes(kind);
  if (!remembered.has(role) || !isEntry) return { floor: 'archive', short };
  return { floor: short ? 'shorten' : 'keep', short };
}
