import type * as z from 'zod';
import { InputError, messageOf } from '../../base/errors';
import { perform, type Call, type FileOperation, type Tool } from '../../core/operation';
import { readHitTool, searchArchiveTool } from '../archive';
import { searchHandoffTool } from '../handoff';
import { listDecisionsTool, listTicketsTool, showDecisionTool, showTicketTool } from '../queue';
import { maskFor } from '../secrets';
import type { search } from './operations';

type Request = z.output<typeof search.input>;

/** Of each place's findings when all are searched. */
const maxPartLength = 2500;

/** One tool for a desk, since each is on the bill of every request. */
export async function searchOrRead(request: Request, call: Call): Promise<string> {
  const { id } = request;
  return maskFor(call.folder)(await (id ? read(id, call) : find(request, call)));
}

async function find({ text, in: place }: Request, call: Call): Promise<string> {
  const places = {
    memory: () => use(searchHandoffTool, { query: text }, call),
    decisions: () => use(listDecisionsTool, { text }, call),
    tickets: () => use(listTicketsTool, { text }, call),
    conversations: () => use(searchArchiveTool, { text, limit: place ? 20 : 5 }, call),
  };
  if (place) return places[place]();
  if (text === '') return places.tickets();
  const parts = Object.entries(places).map(async ([name, look]) => {
    const found = await look().catch(messageOf);
    const more = found.length > maxPartLength ? `\n[More: search in ${name}.]` : '';
    return `## ${name}\n${found.slice(0, maxPartLength).toWellFormed()}${more}`;
  });
  return (await Promise.all(parts)).join('\n\n');
}

/** A board from elsewhere may give a ticket any id, so tickets are asked first. */
async function read(id: string, call: Call): Promise<string> {
  for (const reader of [showTicketTool, showDecisionTool, readHitTool]) {
    try {
      return await use(reader, { id }, call);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  throw new InputError(`No one ticket, decision or passage has the id "${id}".`);
}

async function use(tool: Tool, input: Record<string, unknown>, call: Call): Promise<string> {
  return tool.format(await perform(tool.operation as FileOperation, input, call));
}
