import * as z from 'zod';

/** Something that a page may ask of the editor. */
export interface Request {
  input: z.ZodType;
  /** Carries the type of the result: `returns<Ticket>()`. */
  output?: unknown;
  /** It neither writes nor runs anything, and so works in Restricted Mode. */
  readOnly?: true;
  /** A form sends it, and shows in its place why it was refused: there is no notification. */
  form?: true;
}

/** All that passes between a page and the editor. The page imports it as a type only. */
export interface Contract {
  /** The page's folder under `webview`. */
  name: string;
  /** What tells two of these pages apart within one folder. */
  params: z.ZodObject;
  /** Carries the type of what the page shows: `returns<BoardState>()`. */
  state: unknown;
  /** Carries the type of the small changes that `emit` sends between two states. */
  events?: unknown;
  requests: Record<string, Request>;
}

export function page<Declared extends Contract>(contract: Declared): Declared {
  return contract;
}

/** What a page that is all one form asks, besides saving: to close, and to show the file behind it. */
export const formRequests = {
  close: { input: z.object({}), readOnly: true },
  openFile: { input: z.object({}), readOnly: true },
} as const;

export type StateOf<Page extends Contract> = NonNullable<Page['state']>;
export type EventOf<Page extends Contract> = NonNullable<Page['events']>;
export type OutputOf<Asked extends Request> = 'output' extends keyof Asked
  ? Exclude<Asked['output'], undefined>
  : unknown;

/** How a request ended. The user has already been shown a failure, unless a form is to. */
export type Reply<Output = unknown> =
  { ok: true; value: Output } | { ok: false; message: string; fields?: Record<string, string> };

/** What may be the path of a file, as a text has it. If it is relative, it is tried from `base` first. */
export interface FileMention {
  path: string;
  base?: string;
}

export type ToEditor =
  | { kind: 'findFiles'; id: number; mentions: FileMention[] }
  | { kind: 'openFile'; mention: FileMention }
  | { kind: 'loaded' }
  | { kind: 'focused' }
  | { kind: 'draft'; field: string; text: string }
  | { kind: 'request'; id: number; name: string; input?: unknown };

export type ToPage =
  | { kind: 'state'; state: unknown }
  | { kind: 'failure'; message: string }
  | { kind: 'event'; event: unknown }
  | { kind: 'reply'; id: number; reply: Reply };

/** What a page finds in its HTML. It saves `place`, by which it is restored after a reload. */
export interface Boot {
  place: { folder: string; params: unknown };
  /** What the page had saved before the window was reloaded. */
  saved?: object;
  drafts: Record<string, string>;
  translations: Record<string, string>;
}

/** The item that a page should bring into view. `at` tells two jumps to one item apart. */
export interface Focus {
  id: string;
  at: number;
}
