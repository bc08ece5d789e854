import type { Reply, Speech } from '../../src/agents/claude/scripted/model';
import type { ModelRequest } from '../../src/agents/claude/scripted/request';
import { textIn } from '../../src/features/rehearsal/script';
import { agent, type Files } from '../support/folder';
import { askDesk, call } from '../support/office';
import { ticketOf } from '../support/queue';

/* A day in a small shop, and one model that plays it the same way whatever hosts it. */

export const desks = ['chief', 'sourcing', 'content'];
const rounds = 6;

const prose = (about: string, sentences: number) =>
  Array.from(
    { length: sentences },
    (_, at) => `Point ${at + 1} on ${about}: compare price, lead time and the smallest order.`,
  ).join('\n');
const bullets = (about: string, count: number) => prose(about, count).replace(/^/gm, '- ');
const handoffOf = (desk: string) => `desks/${desk}/HANDOFF.md`;

export function definitions(toolsOf: (desk: string) => string): Files {
  const roleOf = (desk: string) => (desk === 'chief' ? 'chief' : 'member');
  return Object.assign(
    {},
    ...desks.map((desk) =>
      agent(
        desk,
        `tools: ${toolsOf(desk)}\ndesk:\n  role: ${roleOf(desk)}`,
        `You are ${desk}.\n${prose(`the job of ${desk}`, 12)}`,
      ),
    ),
  );
}

/** A handoff of about 2.5 KB for each desk, and two files of 1.5 KB to read. */
export const shopFiles: Files = {
  'prices.md': prose('prices', 20),
  'stock.md': prose('stock', 20),
  ...Object.fromEntries(
    desks.map((desk) => [
      handoffOf(desk),
      `# ${desk}\n\n## Prohibitions\n\n- Never pay in advance\n\n## In progress\n\n${bullets('open work', 8)}\n\n## Done\n\n${bullets('past work', 24)}\n`,
    ]),
  ),
};

export type Step =
  | { kind: 'talk' | 'ticket'; desk: string; text: string }
  | { kind: 'decision'; text: string }
  | { kind: 'sleep' };

export const day: Step[] = Array.from({ length: rounds }, (_, round): Step[] => [
  { kind: 'talk', desk: 'chief', text: `Look at the stock of item ${round}?` },
  { kind: 'talk', desk: 'chief', text: `Consult sourcing on item ${round}?` },
  { kind: 'ticket', desk: 'sourcing', text: `Report on makers of item ${round}` },
  { kind: 'talk', desk: 'content', text: `Draft a post on item ${round}` },
  { kind: 'talk', desk: 'content', text: `Look at the stock of item ${round}?` },
  { kind: 'ticket', desk: 'content', text: `Report on rivals of item ${round}` },
  ...(round % 2 ? [] : [{ kind: 'decision', text: `Sell item ${round} at $39` } as const]),
  { kind: 'sleep' },
]).flat();

const read = (file_path: string) => call('Read', { file_path });
const update = (done: string) => call('mcp__desks__update_handoff', { done: [done] });

/** The calls that the work itself takes. */
function workFor(text: string): Speech[] {
  const [task = ''] = /(?:Look|Draft|Report) .*?item \d+/.exec(text) ?? [];
  const write = call('Write', {
    file_path: `out/${task.replaceAll(' ', '-')}.md`,
    content: prose(task, 15),
  });
  if (task.startsWith('Look')) return [read('stock.md')];
  if (task.startsWith('Draft')) return [read('prices.md'), write];
  return task ? [read('prices.md'), read('stock.md'), write] : [];
}

const answer = prose('the answer', 4);
const isCalledBack = ({ prompt }: ModelRequest) => prompt.startsWith('Update your handoff.');

/**
 * A desk. It gives the handoff's lines with `finish_ticket` where that takes them, and else just
 * before. After a draft it forgets its handoff every second time, and is called back for it.
 */
export function deskScript(request: ModelRequest): Reply {
  const { prompt, calls, raw } = request;
  const [text, id] = [textIn(prompt), ticketOf(request)];
  const done = `Did the work of call ${raw.length}`;
  if (isCalledBack(request)) return calls.length === 0 ? update(done) : 'Noted.';
  const steps: Reply[] = workFor(text);
  if (text.startsWith('Consult'))
    steps.push(askDesk('sourcing', text.replace('Consult sourcing on', 'Look at')));
  if (/^Draft .*[024]$/.test(text)) steps.push(update(done));
  if (id !== undefined) {
    const { properties } = JSON.parse(raw).tools.find(({ name }: { name: string }) =>
      name.endsWith('finish_ticket'),
    ).input_schema;
    const finish = { id, evidence: answer, ...('done' in properties && { done: [done] }) };
    if (!('done' in finish)) steps.push(update(done));
    steps.push(call('mcp__desks__finish_ticket', finish));
  }
  return steps[calls.length] ?? answer;
}

/** A call that the user's work did not need: for the handoff alone, or a remark after the end. */
export function isUpkeep(request: ModelRequest) {
  const reply = deskScript(request);
  const isUpdate = JSON.stringify(reply).includes('update_handoff');
  return isUpdate || isCalledBack(request) || request.calls.at(-1)?.tool.endsWith('finish_ticket');
}

/** Plain Claude Code: the user talks to the chief, whose subagents read and edit their handoffs. */
export function subagentScript({ prompt, calls, system }: ModelRequest): Reply {
  const me = desks.find((desk) => system.includes(`You are ${desk}.`))!;
  const [, to = me, text = prompt] = /^For (\w+): (.*)/.exec(prompt) ?? [];
  const handOver = (subagent_type: string, task: string) =>
    call('Agent', { subagent_type, description: 'Work', prompt: task, run_in_background: false });
  const note = call('Edit', {
    file_path: handoffOf(me),
    old_string: '## Done\n',
    new_string: `## Done\n- ${text}\n`,
  });
  const steps: Reply[] = [];
  if (to !== me) steps.push(handOver(to, text));
  else if (text.startsWith('Consult'))
    steps.push(handOver('sourcing', text.replace('Consult sourcing on', 'Look at')));
  else if (me === 'chief') steps.push(...workFor(text));
  else
    steps.push(read(handoffOf(me)), ...workFor(text), ...(text.startsWith('Look') ? [] : [note]));
  return steps[calls.length] ?? answer;
}
