import type { Files } from './folder';

const syllables = 'ba ce di fo gu ha je ki lo mu na pe ri so tu va we xi yo zu'.split(' ');

/**
 * A team of any size, in the proportions of published agent files: 7 KB on average, a quarter with
 * sample dialogues in the description, a third with emoji, and about one finding each.
 */
export function manyDesks(count: number): Files {
  let seed = 7;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const word = () => {
    const rank = Math.floor(8000 * random() ** 2);
    return [1, 20, 400].map((place) => syllables[Math.floor(rank / place) % 20]).join('');
  };
  const words = (length: number, between = ' ') => Array.from({ length }, word).join(between);
  const example = () => [
    '<example>',
    `Context: ${words(20)}`,
    `user: "${words(20)}"`,
    `assistant: "${words(30)}"`,
    '</example>',
  ];

  const files: Files = { 'CLAUDE.md': '# Company\n\nBe brief.\n' };
  let purpose = '';
  for (let n = 0; n < count; n++) {
    const every = (period: number, ...lines: string[]) => (n % period === period - 1 ? lines : []);
    // Most desks have a rival with the same purpose.
    if (n % 3 === 0) purpose = `Use this agent when you need ${words(14)}.`;
    const description = `${purpose} Send work about ${words(4, ', ')} to this desk.`;
    const examples = [...example(), ...example(), ...example()];
    const isLead = n % 20 === 0;
    files[`.claude/agents/desk-${n}.md`] = [
      ...(isLead ? [] : every(13, '# A heading that keeps the file from loading')),
      '---',
      `name: desk-${n}`,
      `description: ${[description, ...every(4, ...examples)].join('\\n')}`,
      // Continued like this, a description is not valid YAML.
      ...(n % 100 === 18 ? ['', ...examples.map((line) => `  ${line}`)] : []),
      ...(n % 17 === 16
        ? []
        : [
            `tools: ${['Read, Grep, Glob', isLead ? 'Agent' : 'Edit', ...every(9, 'MultiEdit', 'Serch')].join(', ')}`,
          ]),
      'model: sonnet',
      ...(n === 0 ? ['desk:', '  role: chief'] : []),
      ...every(5, 'desk:', `  reportsTo: desk-${n - (n % 20)}`, `  writes: [output/${n}/**]`),
      '---',
      ...every(3, `## ✅ ${words(3)} 🚀`),
      ...every(4, `Write a clear message about ${words(6)}.`),
      ...every(5, `See docs/${word()}.md and README.md.`),
      ...every(10, '```ts', `@Component() class ${word()} {}`, '```'),
      ...every(14, `Update notes/${word()}/STATE.md when you finish.`),
      ...Array.from({ length: 20 + ((n * 37) % 290) }, () => `- Keep to ${words(4)}.`),
      '',
    ].join('\n');
  }
  return files;
}
