import { segmentFor, slug } from '../../base/paths';
import { plainAbilities } from '../../core/team/abilities';
import type { DeskFields } from '../../core/team/definition';
import { languages, wording, type Language } from './templates/wording';
import { quotedYaml, withDashes, yamlText } from './yaml-text';

export const abilities = [...plainAbilities, 'message'] as const;
export type Ability = (typeof abilities)[number];

export const toolsFor: Record<Ability, string[]> = {
  read: ['Read', 'Grep', 'Glob'],
  write: ['Write', 'Edit'],
  run: ['Bash'],
  web: ['WebSearch', 'WebFetch'],
  // Desks swaps this for its own `ask`. Listing it keeps the file useful in plain Claude Code.
  message: ['SendMessage'],
};

/** What a desk is to be, before it is a file. */
export interface Draft extends Pick<DeskFields, 'role' | 'reportsTo' | 'writes'> {
  name: string;
  /** The words that its work is asked for by. */
  topics: string[];
  abilities: Ability[];
  /** Further names. By default, the short forms of `name`. */
  aliases?: string[];
  prohibitions?: string[];
  duties?: string[];
}

export function fileNameOf(draft: Pick<Draft, 'name'>): string {
  return `${segmentFor(draft.name)}.md`;
}

export function ownFolderOf(draft: Pick<Draft, 'name'>): string {
  return `output/${segmentFor(slug(draft.name) || draft.name)}/`;
}

/** A list as people type it: with commas of any width between them. */
export function splitList(text: string): string[] {
  return text.split(/[,，、;\n]/).flatMap((item) => item.trim() || []);
}

/** Full names, short names, and last the sentence that a routing model acts on. */
export function describeDraft(draft: Draft, language: Language): string {
  const { name, aliases = shortNames(name), topics } = draft;
  return wording(language).description(name, aliases, topics);
}

/** A description that opens as the template's does, with another name. The name may be a topic too, and stays there. */
export function withDeskName(description: string, old: string, name: string): string {
  for (const language of languages) {
    const [opening = ''] = wording(language).description('\0', [], []).split(/[.。]/);
    const naming = (desk: string): string => opening.split('\0').join(desk);
    if (description.startsWith(naming(old)))
      return naming(name) + description.slice(naming(old).length);
  }
  return description;
}

/** The text of the definition. Its body opens with the prohibitions, where they are heeded best. */
export function definitionText(draft: Draft, language: Language): string {
  const words = wording(language);
  const tools = abilities
    .filter((ability) => draft.abilities.includes(ability))
    .flatMap((ability) => toolsFor[ability]);
  const ownFolder =
    draft.writes?.join(', ') ?? (draft.abilities.includes('write') && ownFolderOf(draft));
  const writes = draft.writes ?? [`${ownFolderOf(draft)}**`];
  // A desk that also runs commands works on the project itself, and cannot keep to its folder.
  const isBuilder = draft.abilities.includes('run');
  const prohibitions = [
    ...(draft.prohibitions ?? []),
    ...(ownFolder
      ? [isBuilder ? words.neverChangeOthers : words.neverWriteOutside(ownFolder)]
      : []),
    ...words.prohibitions,
  ];
  const duties = [
    ...(draft.duties ?? [words.duty(draft.topics)]),
    ...(ownFolder && isBuilder ? [words.reportsGoIn(ownFolder)] : []),
  ];
  const lines = [
    '---',
    `name: ${yamlText(draft.name)}`,
    `description: ${yamlText(withDashes(describeDraft(draft, language)))}`,
    `tools: ${tools.join(', ') || '[]'}`,
    'desk:',
    `  role: ${draft.role ?? 'member'}`,
    ...(draft.reportsTo ? [`  reportsTo: ${yamlText(draft.reportsTo)}`] : []),
    ...(ownFolder ? [`  writes: [${writes.map(quotedYaml).join(', ')}]`] : []),
    '---',
    ...section(words.prohibitionsHeading, prohibitions),
    ...section(words.dutiesHeading, duties),
  ];
  return `${lines.join('\n')}\n`;
}

/** Instructions in which the template's sentences name the desk's new paths in place of its old. */
export function withOwnPaths(instructions: string, old: string[], paths: string[]): string {
  const sentences = languages
    .map(wording)
    .flatMap((words) => [words.neverWriteOutside, words.reportsGoIn]);
  const spellings = [old.join(', '), old.join(', ').replace(/\*\*$/, '')];
  return instructions
    .split('\n')
    .flatMap((line) => {
      const say = sentences.find((one) => spellings.some((was) => line === `- ${one(was)}`));
      if (!say) return line;
      return paths.length > 0 ? `- ${say(paths.join(', '))}` : [];
    })
    .join('\n');
}

function section(heading: string, items: string[]): string[] {
  return ['', `## ${heading}`, '', ...items.map((item) => `- ${item}`)];
}

/** `customer-support-desk` is also called "customer support"; `영업팀`, "영업". */
function shortNames(name: string): string[] {
  const spaced = name.replace(/[-_]+/g, ' ').trim();
  const bare = spaced.replace(/ (desk|team|agent)$| ?(팀|데스크|담당|チーム|デスク|担当|部)$/i, '');
  return [...new Set([spaced, bare])].filter((short) => short !== name && short !== '');
}
