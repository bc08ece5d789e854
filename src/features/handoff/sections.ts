/* A sorted handoff has five sections. A mark in each heading says which, in any language. */

export const sections = ['rules', 'open', 'lessons', 'state', 'log'] as const;
export type Section = (typeof sections)[number];

export const sectionMark = new RegExp(` ?<!-- (${sections.join('|')}) -->`);

export function markedSection(heading: string): Section | undefined {
  const [, name] = sectionMark.exec(heading) ?? [];
  return sections.find((section) => section === name);
}

export function headingFor(section: Section, name: string): string {
  return `## ${name} <!-- ${section} -->`;
}
