import * as z from 'zod';

/** The JSON-RPC methods. Every operation goes through `call`. */
export const methods = {
  hello: 'hello',
  call: 'call',
  watch: 'watch',
  retire: 'retire',
  /** From the office: a topic's new value. */
  news: 'news',
};

export const helloSchema = z.object({
  token: z.string(),
  caller: z.union([
    z.object({ kind: z.enum(['user', 'session']) }),
    z.object({ kind: z.literal('desk'), name: z.string() }),
  ]),
});

/** How the kind of an error crosses the socket. */
export const errorCodes = { refusal: 1, input: 2, other: 3 };
