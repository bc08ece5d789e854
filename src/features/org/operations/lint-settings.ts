import type { Section } from '../../../core/team/config';
import { budgetSection } from '../../cost';
import { gateSection } from '../../gate';

/** The sections of desks.json that no other check reads. Most teams have no such file to load them for. */
export const safeguards: Section[] = [gateSection, budgetSection];
