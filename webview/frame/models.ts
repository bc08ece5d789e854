/** The names by which Claude Code finds its newest models. */
export const modelNames = ['haiku', 'sonnet', 'opus'];
