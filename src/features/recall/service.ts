import { onOneLine } from '../../base/excerpt';
import type { Recalled } from '../../core/desk/entry';
import type { Message } from '../../core/desk/work';
import type { Office } from '../../core/office/office';
import { tool } from '../../core/operation';
import { liveBoardOf } from '../queue';
import { maskFor } from '../secrets';
import { search, showRecall } from './operations';
import { Past } from './past';
import { recall, recallNote } from './recall';
import { searchOrRead } from './search';

export function joinRecall(office: Office): void {
  const { operations, roster } = office;
  const past = new Past(office.folder, liveBoardOf(office));
  /** What each desk has recalled in the conversation that it was last in. */
  const told = new Map<string, { conversation: string; texts: Set<string> }>();

  const recallFor = (desk: string, request: string, subject?: string): Recalled[] => {
    const passages = past.of(office.definition(desk));
    const others = subject ? passages.filter((passage) => passage.subject !== subject) : passages;
    return recall(request, others, maskFor(office.team));
  };

  roster.beforeWork = ({ name }, message, conversation) => {
    const request = requestIn(message);
    if (request === undefined) return message;
    const last = told.get(name);
    const texts = last?.conversation === conversation ? last.texts : new Set<string>();
    told.set(name, { conversation, texts });

    const said = onOneLine(message.text);
    const isNew = ({ text }: Recalled): boolean =>
      !texts.has(text) && !said.includes(text.slice(-80));
    const recalled = recallFor(name, request, message.subject).filter(isNew);
    if (recalled.length === 0) return message;
    for (const { text } of recalled) texts.add(text);
    return { ...message, recalled, note: `${recallNote(recalled)}\n\n${message.note}` };
  };
  roster.on('event', ({ name }, { type }) => {
    if (type === 'compacted') told.delete(name);
  });

  operations.handle(showRecall, ({ desk, text }) => recallFor(desk, text));
  operations.handle(search, searchOrRead);
  operations.offer(tool('search', search, String));
}

/** What a ticket, a job or a question asks for. The office's own follow-ups ask for nothing new. */
function requestIn({ from, text, card }: Message): string | undefined {
  if (!card) return from === 'office' ? undefined : text;
  if (!['ticket', 'ticket-resumed', 'job'].includes(card.kind)) return undefined;
  const [item] = card.items ?? [];
  return [item?.title, item?.doneWhen, item?.text].filter(Boolean).join('\n');
}
