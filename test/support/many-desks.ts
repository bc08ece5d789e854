import type { Files } from './folder';

const syllables = 'ba ce di fo gu ha je ki lo mu na pe ri so tu va we xi yo zu'.split(' ');

/** A sound team of any size: a chief, a lead for every twenty desks, and words from a long tail. */
export function manyDesks(count: number): Files {
  let seed = 7;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const word = () => {
    const rank = Math.floor(8000 * random() ** 2);
    return [1, 20, 400].map((place) => syllables[Math.floor(rank / place) % 20]).join('');
  };
  const words = (length: number, between = ' ') => Array.from({ length }, word).join(between);

  const files: Files = { 'CLAUDE.md': '# Company\n\nBe brief.\n' };
  for (let n = 0; n < count; n++) {
    const isLead = n % 20 === 0;
    const lead = isLead ? 0 : n - (n % 20);
    files[`.claude/agents/desk-${n}.md`] = [
      '---',
      `name: desk-${n}`,
      `description: Use this agent when you need ${words(12)}. Send work about ${words(6, ', ')} to this desk.`,
      `tools: Read, Grep, Glob, ${isLead ? 'Agent' : 'Write, Edit'}`,
      'model: sonnet',
      'desk:',
      n === 0 ? '  role: chief' : `  reportsTo: desk-${lead}`,
      `  writes: [output/desk-${n}/**]`,
      '---',
      ...Array.from({ length: 30 }, () => `- Keep to ${words(8)}.`),
      '',
    ].join('\n');
  }
  return files;
}
