import { withGate } from '../gate-team';
import type { TeamOptions } from '../office';
import { openTeam } from './office';

export const openGatedTeam = (options?: TeamOptions) => withGate(openTeam, options);
