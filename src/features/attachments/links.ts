/*
 * An attachment is a file in the team's folder, and a line of Markdown that links to it. So it goes
 * wherever text goes: into a message, a ticket or an answer. Pages import this file too.
 */

const link = /📎 \[(?:\\.|[^\\\]])*\]\(<([^<>\r\n]+)>\)/gu;
const attachmentLine = new RegExp(String.raw`^${link.source}[ \t]*$`, 'gmu');

/** The last part of a path that has forward slashes. */
export function nameOf(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}

/** `text` with a line for each of `files`, which are relative to the team's folder. */
export function withAttachments(text: string, files: readonly string[]): string {
  if (files.length === 0) return text;
  return `${text.trimEnd()}\n\n${files.map(lineFor).join('\n')}`.replace(/^\n+/, '');
}

/** The reverse of `withAttachments`. */
export function splitAttachments(whole: string): { text: string; files: string[] } {
  const files = filesLinkedBy(attachmentLine, whole);
  return { text: files.length === 0 ? whole : whole.replace(attachmentLine, '').trimEnd(), files };
}

/** Also those within a line, where a ticket's log or a note to a desk has put them. */
export function attachmentsIn(text: string): string[] {
  return filesLinkedBy(link, text);
}

function filesLinkedBy(pattern: RegExp, text: string): string[] {
  return [...new Set(Array.from(text.matchAll(pattern), ([, target = '']) => pathIn(target)))];
}

function lineFor(file: string): string {
  const label = nameOf(file)
    .replace(/\p{Cc}/gu, ' ')
    .replace(/[\\[\]*_`<>&~]/g, '\\$&');
  return `📎 [${label}](<${file.replace(/[%#?<>&\\\p{Cc}]/gu, encodeURIComponent)}>)`;
}

function pathIn(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    // Someone wrote it by hand, with a plain percent sign.
    return target;
  }
}
