import * as z from 'zod';

const questionSchema = z.object({
  question: z.string(),
  options: z.array(z.object({ label: z.string(), description: z.string().optional() })).default([]),
  multiSelect: z.boolean().default(false),
});

export type Question = z.output<typeof questionSchema>;

/** The questions in a tool call, if it is Claude Code's way of asking the user. */
export function questionsIn(tool: string, input: Record<string, unknown>): Question[] | undefined {
  if (tool !== 'AskUserQuestion') return undefined;
  return z.array(questionSchema).safeParse(input.questions).data;
}
