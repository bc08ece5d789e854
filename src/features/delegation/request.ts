import { localTimestamp } from '../../base/day';
import { keyFor, readFrontMatter, setFields, withFrontMatter } from '../../base/front-matter';
import type { FieldChanges } from '../../base/front-matter';
import { lineEndOf } from '../../base/line-ends';
import { spellingsOf } from '../../base/unicode';

/** All that the receiver gets to know. Paths are relative to the workspace folder. */
export interface Request {
  title: string;
  task: string;
  reading: string[];
  file: string;
  resultFile: string;
  from: string;
  at: number;
  until?: number;
}

export type Waiting =
  | { state: 'waiting'; since: number; until: number }
  | { state: 'timed-out' | 'stopped' | 'withdrawn'; at: number };

const noticeMark = '<!-- desks:waiting -->';
const leadingNotice = new RegExp(`^(\\s*)> .*${noticeMark}`);

/** The request file, complete in itself. */
export function requestText(request: Request): string {
  const { title, task, reading, file, resultFile, from, at, until } = request;
  const fields = { title, status: 'pending', requested_by: from, requested_at: localTimestamp(at) };
  const text = withFrontMatter(
    fields,
    `
# Request

You know only what this file says. It is ${asCode(file)}; every path here starts at the folder
that holds \`ops\`.

## Task

${task.trim()}

## Files to read

${listOf(reading) || 'None, other than any that the task names.'}

## When you have finished

1. Write your result to ${asCode(resultFile)}, in the language of the task. Put the conclusion
   first: the requester is shown the first 20 lines. Another path inside this folder will do too.
2. Then, in one edit, set these three fields between the \`---\` lines at the top of this file:

   \`\`\`yaml
   status: completed
   completed_at: YYYY-MM-DDTHH:MM:SS+HH:MM
   review_output: ${resultFile}
   \`\`\`

   \`completed_at\` is the time at which you finish, written like \`requested_at\`.
   \`review_output\` is the path of your result.

Do not move, rename or delete this file. Saving it is what tells the requester.

## If you will not or cannot finish

To decline, set \`status: declined\`. To abort work that you have begun, set \`status: aborted\`.
Either way add \`reason: "one sentence that says why"\`. Do not guess, and do not report
unfinished work as completed.
`,
  );
  return until ? withWaiting(text, { state: 'waiting', since: at, until }, file) : text;
}

/** Says at the top of a request whether someone waits for it. */
export function withWaiting(text: string, waiting: Waiting, file: string): string {
  return keepingCr(text, (plain) => withNotice(plain, waiting, file));
}

function withNotice(text: string, waiting: Waiting, file: string): string {
  const isWaiting = waiting.state === 'waiting';
  const changes = {
    waiting_since: isWaiting ? localTimestamp(waiting.since) : undefined,
    waiting_until: isWaiting ? localTimestamp(waiting.until) : undefined,
    ...(waiting.state === 'withdrawn' && { status: 'cancelled' }),
  };
  const edited = withFields(text, changes, file);
  const line = `> ${notice(waiting)} ${noticeMark}`;
  const reading = readFrontMatter(edited);
  if ('problem' in reading) return edited;
  const head = edited.slice(0, edited.length - reading.body.length);
  if (leadingNotice.test(reading.body))
    return head + reading.body.replace(leadingNotice, `$1${line}`);
  if (waiting.state === 'stopped') return edited;
  const end = lineEndOf(edited);
  const gap = reading.body.startsWith(end) ? '' : end;
  return head + end + line + end + gap + reading.body;
}

/** Sets fields under the keys that the file already uses for them. */
export function withFields(text: string, changes: FieldChanges, file: string): string {
  const reading = readFrontMatter(withLf(text));
  const fields = 'fields' in reading ? reading.fields : {};
  const spelled = Object.entries(changes).map(
    ([key, value]) => [keyFor(fields, key), value] as const,
  );
  return keepingCr(text, (plain) => setFields(plain, Object.fromEntries(spelled), file));
}

/** The text with LF for each line end, be that CRLF or CR alone. */
export function withLf(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Edits a text whose lines may end in CR alone, which front matter does not know. */
function keepingCr(text: string, edit: (text: string) => string): string {
  const endsInCr = text.includes('\r') && !text.includes('\n');
  return endsInCr ? edit(withLf(text)).replaceAll('\n', '\r') : edit(text);
}

export function withoutNotice(body: string): string {
  return body.replace(leadingNotice, '');
}

/** Whether a text asks for something, and keeps no trace of the request that had this result file. */
export function isAnotherRequest(text: string, resultFile: string): boolean {
  if (spellingsOf(resultFile).some((spelling) => text.includes(spelling))) return false;
  const reading = readFrontMatter(text);
  if ('problem' in reading || reading.body.trim() === '') return false;
  return !(keyFor(reading.fields, 'requested_at') in reading.fields);
}

/** The first line of a text, short enough for a list. */
export function titleOf(text: string): string {
  const line = /[^\s#>].*/.exec(withoutNotice(text))?.[0] ?? '';
  const characters = Array.from(line.slice(0, 200).trim());
  return characters.length > 60 ? `${characters.slice(0, 59).join('')}…` : characters.join('');
}

function notice(waiting: Waiting): string {
  const stillWanted = 'The result is still wanted, and will be passed on when it is there.';
  switch (waiting.state) {
    case 'waiting':
      return `**Someone is waiting for this**, since ${localTimestamp(waiting.since)} and until ${localTimestamp(waiting.until)}. Please do it now, or decline now.`;
    case 'timed-out':
      return `**The wait timed out** at ${localTimestamp(waiting.at)}. ${stillWanted}`;
    case 'stopped':
      return `**The wait was cancelled** at ${localTimestamp(waiting.at)}. ${stillWanted}`;
    case 'withdrawn':
      return `**This request was withdrawn** at ${localTimestamp(waiting.at)}. Do not work on it.`;
  }
}

export function listOf(files: readonly string[]): string {
  return files.map((name) => `- ${asCode(name)}`).join('\n');
}

function asCode(name: string): string {
  return /[`\r\n]/.test(name) ? JSON.stringify(name) : `\`${name}\``;
}
