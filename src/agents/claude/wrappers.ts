/* Claude Code and Desks both put words for the model around what is said. These find what was said. */

const forTheModel = 'system-reminder|ide_opened_file|ide_selection|local-command-caveat';
const leading = new RegExp(`^(?:\\s*<(${forTheModel})>[^]*?</\\1>)+\\s*`);
const memoryBefore = /^\[Desks\] Your memory from earlier work[^]*\n\n# Your task\n\n/;
const memoryAfter = /\n\n\[Desks\] Below is your own memory[^]*/;
const launchReceipt = /^Async agent launched successfully\./;
const report = /^<(?:task-notification|local-command-std\w+|bash-std\w+)>/;
const command = /^<(?:command-(?:name|message)|bash-input)>/;

/** A message or a tool's result, without the reminders and the memory that were added to it. */
export function unwrapped(text: string): string {
  if (launchReceipt.test(text)) return '';
  const own = withoutLastReminders(text.replace(leading, ''));
  if (command.test(own))
    return contentsOf(own, ['command-name', 'command-args', 'bash-input'], ' ');
  if (!isReport(own)) return own.replace(memoryBefore, '').replace(memoryAfter, '');
  const tags = ['summary', 'event', 'result', 'local-command-stdout', 'local-command-stderr'];
  return contentsOf(own, [...tags, 'bash-stdout', 'bash-stderr'], '\n');
}

/** Whether Claude Code wrote this in the user's place, to tell how a task or a command went. */
export function isReport(text: string): boolean {
  return report.test(text);
}

/** Who sent the message that a note of Desks follows: a desk's name, `user`, `session` or `office`. */
export function senderIn(note: string): string {
  const [, name, who] =
    /^\[Desks\] The text above is [^".]*?from (?:(?:the desk )?"((?:[^"\\]|\\.)*)"|(the user'?))/.exec(
      note,
    ) ?? [];
  if (name !== undefined) return name.replace(/\\(.)/g, '$1');
  if (who === undefined) return 'office';
  return who === 'the user' ? 'user' : 'session';
}

function withoutLastReminders(text: string): string {
  let own = text;
  while (own.trimEnd().endsWith('</system-reminder>')) {
    const start = own.lastIndexOf('\n<system-reminder>');
    if (start < 0) break;
    own = own.slice(0, start).trimEnd();
  }
  return own;
}

function contentsOf(text: string, tags: string[], between: string): string {
  return tags
    .map((tag) => {
      const [start, end] = [text.indexOf(`<${tag}>`), text.lastIndexOf(`</${tag}>`)];
      return start < 0 || end < 0 ? '' : text.slice(start + tag.length + 2, end).trim();
    })
    .filter(Boolean)
    .join(between);
}
