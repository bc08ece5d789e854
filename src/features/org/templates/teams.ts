import type { Ability, Draft } from '../draft';
import { wording, type Language, type Part } from './wording';

export const templateNames = ['flat', 'org'] as const;
export type TemplateName = (typeof templateNames)[number];

type Seat = [name: string, part: Part, role: Draft['role'], can: Ability[], reportsTo?: string];

const writer: Ability[] = ['read', 'write', 'message'];
const researcher: Ability[] = [...writer, 'web'];
const builder: Ability[] = [...writer, 'run'];

const seats: Record<TemplateName, Seat[]> = {
  flat: [
    ['chief', 'convener', 'chief', ['read', 'message']],
    ['sourcing', 'sourcing', 'member', researcher, 'chief'],
    ['content', 'content', 'member', researcher, 'chief'],
    ['growth', 'growth', 'member', researcher, 'chief'],
    ['platform', 'platform', 'member', builder, 'chief'],
    ['gate', 'gate', 'gatekeeper', ['read', 'message'], 'chief'],
  ],
  org: [
    ['chief', 'router', 'chief', ['message']],
    ['product-lead', 'productLead', 'lead', writer, 'chief'],
    ['sourcing', 'sourcing', 'member', researcher, 'product-lead'],
    ['platform', 'platform', 'member', builder, 'product-lead'],
    ['marketing-lead', 'marketingLead', 'lead', writer, 'chief'],
    ['content', 'content', 'member', researcher, 'marketing-lead'],
    ['growth', 'growth', 'member', researcher, 'marketing-lead'],
    ['legal', 'legal', 'shared', researcher],
    ['finance', 'finance', 'shared', writer],
    ['gate', 'gate', 'gatekeeper', ['read', 'message'], 'chief'],
  ],
};

export function templateDrafts(template: TemplateName, language: Language): Draft[] {
  const { parts, askDirectly } = wording(language);
  return seats[template].map(([name, part, role, abilities, reportsTo]) => {
    const { duties, ...text } = parts[part];
    const asksPeers = template === 'flat' && role === 'member';
    return {
      name,
      role,
      reportsTo,
      abilities,
      ...text,
      duties: asksPeers ? [...duties, askDirectly] : duties,
    };
  });
}
