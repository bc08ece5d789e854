import path from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { Conversations, deskFolder } from '../../core/desk/conversations';
import type { Desk } from '../../core/team/team';

const schema = z.object({
  /** The model that last answered, and what the definition said then. */
  answered: z.object({ model: z.string(), chosen: z.string().optional() }).optional(),
  /** How full the user's own conversation was after its last turn. */
  fill: z.object({ conversation: z.string(), tokens: z.number(), limit: z.number() }).optional(),
});

export interface Context {
  /** What the definition names. Without it, the user's default model answers. */
  chosen?: string;
  /** The model that this stands for, once it has answered. */
  model?: string;
  /** How much of the context the user's own conversation takes up, once it has begun. */
  fill?: { tokens: number; limit: number; percent: number };
}

export function contextStore(state: string, desk: string): Store<typeof schema> {
  return new Store(path.join(deskFolder(state, desk), 'context.json'), schema);
}

export function chosenModel(desk: Desk | undefined): string | undefined {
  const model = typeof desk?.fields.model === 'string' ? desk.fields.model.trim() : '';
  return /^(inherit)?$/i.test(model) ? undefined : model;
}

export function contextOf(folder: string, desk: Desk): Context {
  const state = stateFolder(folder);
  const { answered, fill } = contextStore(state, desk.name).read();
  const chosen = chosenModel(desk);
  const model = answered?.chosen === chosen ? answered?.model : undefined;
  const { standing } = new Conversations(deskFolder(state, desk.name));
  if (fill?.conversation !== standing) return { chosen, model };
  const { tokens, limit } = fill;
  const percent = Math.min(100, Math.round((100 * tokens) / limit));
  return { chosen, model, fill: { tokens, limit, percent } };
}
