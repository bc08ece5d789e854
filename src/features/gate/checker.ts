import { statSync } from 'node:fs';
import type { ToolKind, ToolUse } from '../../core/agent/tool-use';
import { configFile, readSection } from '../../core/team/config';
import type { Desk, Team } from '../../core/team/team';
import { callEffects } from './call';
import { gateSection } from './config';
import { Ownership } from '../../core/team/ownership';
import { Places } from './places';
import { OwnRules } from './rules/own';
import { verdictOn, type Verdict } from './verdict';

/** These go on while `desks.json` is broken, so that a desk can still answer, and mend it. */
const localKinds: ToolKind[] = ['read', 'write', 'internal', 'question', 'desks'];

/** Gives verdicts for one team, with all that does not change between calls worked out once. */
export class CallChecker {
  readonly ownership: Ownership;
  private readonly places: Places;
  private rules?: { stamp: string; own: OwnRules };

  constructor(
    readonly team: Team,
    handoffOf: (desk: Desk) => string | undefined,
  ) {
    this.places = new Places(team);
    this.ownership = Ownership.of(team, handoffOf);
  }

  /** Throws if the call cannot be checked. Such a call must not run. */
  check(desk: string, call: ToolUse & { cwd: string }): Verdict {
    const around = { cwd: call.cwd, env: process.env, rules: this.rulesFor(call.kind) };
    const effects = callEffects(call, around);
    const folder = this.team.desks.find(({ name }) => name === desk)?.cwd ?? this.team.folder;
    return verdictOn(effects, { desk, folder, ownership: this.ownership, places: this.places });
  }

  /** Looks at the file itself, so that a new rule holds from the very next call. */
  private rulesFor(kind: ToolKind): OwnRules {
    const { folder } = this.team;
    try {
      const stats = statSync(configFile(folder), { throwIfNoEntry: false });
      const stamp = [stats?.ino, stats?.size, stats?.ctimeMs].join();
      if (this.rules?.stamp !== stamp) {
        this.rules = { stamp, own: new OwnRules(readSection(folder, gateSection).rules) };
      }
      return this.rules.own;
    } catch (error) {
      if (localKinds.includes(kind)) return new OwnRules();
      throw error;
    }
  }
}
