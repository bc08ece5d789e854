import type { Reply, ToEditor, ToPage } from '../../src/editor/pages/contract';

export const editor = acquireVsCodeApi<Record<string, unknown>>();

const waiting = new Map<number, (reply: Reply) => void>();
let lastId = 0;

addEventListener('message', ({ data: message }: MessageEvent<ToPage>) => {
  if (message.kind !== 'reply') return;
  waiting.get(message.id)?.(message.reply);
  waiting.delete(message.id);
});

export function post(message: ToEditor): void {
  editor.postMessage(message);
}

/** Posts the message that is made with a new id, and gives the editor's reply to it. */
export function request(withId: (id: number) => ToEditor): Promise<Reply> {
  return new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    post(withId(lastId));
  });
}
