import { readFrontMatter } from '../../base/front-matter';
import { shortHash } from '../../base/paths';
import { withoutNotice } from './request';

/*
 * Some receivers type their answer into the request, and write no result file. The answer is then
 * whatever the request did not say when it was made.
 */

/** Stands for a request's text, so that what is added to it later can be told apart. */
export function lineHashesOf(text: string): string[] {
  return [...new Set(linesOf(text).map(hashOf))];
}

/** The lines that the request has gained since `lineHashesOf` gave `asked`. */
export function addedTo(text: string, asked: readonly string[]): string {
  const known = new Set(asked);
  const added = linesOf(text).filter((line) => !line.trim() || !known.has(hashOf(line)));
  return added
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** Whether `review_output` holds the answer itself, where a path belongs. */
export function isProse(output: string): boolean {
  return output.includes('\n') || (/[^!-~]/.test(output) && !/[/\\]|\.\w+\W?$/.test(output));
}

function linesOf(text: string): string[] {
  const reading = readFrontMatter(text);
  const body = withoutNotice('body' in reading ? reading.body : '');
  return body.split('\n').map((line) => line.trimEnd());
}

/** An editor may indent, escape or bullet a line anew when it saves, so only its letters count. */
function hashOf(line: string): string {
  return shortHash(line.normalize().replace(/[^\p{L}\p{N}\p{So}]/gu, '')).slice(0, 8);
}
