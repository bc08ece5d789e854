import { afterDate, hasDate, isDate } from './dates';

/* Lines that do the work of a heading, and are none in Markdown. */

const label = /^\*\*[^*\n]+\*\*[^\p{L}\p{N}]*$|^[【■].{0,60}$/u;
const dayLabelLength = 60;
const notProse = /^[\s#><`~]|\|/;
const bullet = /^(?:[-*+]|\d+[.)])\s/;

export function endsInColon(text: string): boolean {
  return /[:：]\**$/.test(text.trimEnd().slice(-4));
}

/** Such as `**Orders**`, `【注文】` or `■ 주문`. */
export function isLabel(text: string): boolean {
  return label.test(text);
}

export function opensWithDate(text: string): boolean {
  return afterDate(text.slice(0, dayLabelLength)) !== undefined;
}

/** Whether a paragraph heads a day of a log: `**3/6**`, `9월 6일`, or above a list `Sep 6, rain`. */
export function isDayLabel(text: string, isAboveList: boolean): boolean {
  if (text.length > dayLabelLength) return false;
  if (isLabel(text) || endsInColon(text)) return hasDate(text.slice(0, 24));
  return isAboveList ? opensWithDate(text) : isDate(text);
}

/** The lines that head a day, even where Markdown would join them to the text above or below. */
export function dayLinesAmong(lines: readonly string[]): Set<number> {
  const found = new Set<number>();
  for (const [at, line] of lines.entries()) {
    if (line.length > dayLabelLength || notProse.test(line) || bullet.test(line)) continue;
    const [above = '', below = ''] = [lines[at - 1], lines[at + 1]];
    const isHeading = /^(?:#|\s*$)/.test(above) && /^ {0,3}(?:-+|=+)\s*$/.test(below);
    if (isHeading || breaksOff(above)) continue;
    if (bullet.test(below) ? isDayLabel(line.trim(), true) : isDate(line.trim())) found.add(at);
  }
  return found;
}

/** Whether a list right below `text` would make a day label of its last line. */
export function endsInDayLabel(text: string): boolean {
  const [, last] = /[\r\n](.*)$/.exec(text.slice(-dayLabelLength - 1)) ?? [];
  return last !== undefined && isDayLabel(last.trim(), true);
}

/** A date on the line below "Never ship before" ends that sentence. */
function breaksOff(line: string): boolean {
  const end = line.trimEnd().slice(-8);
  return (
    !line.startsWith('#') && /(?:\b(?:before|after|until|by|on|from|to|of|is)|[,、:：])$/.test(end)
  );
}
