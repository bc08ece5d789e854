import { statSync } from 'node:fs';
import type { ToolCall } from '../../agents/claude/host';
import { ownToolPrefix } from '../../agents/claude/tools';
import { configFile, readSection } from '../../core/team/config';
import type { Desk, Team } from '../../core/team/team';
import { callEffects } from './call';
import { gateSection } from './config';
import { Ownership } from './ownership';
import { Places } from './places';
import { OwnRules } from './rules/own';
import { wordSet } from './shell/options';
import { judge, type Verdict } from './verdict';

/** These go on while `desks.json` is broken, so that a desk can still answer, and mend it. */
const localTools = wordSet('Read Glob Grep Write Edit NotebookEdit TodoWrite AskUserQuestion');

/** Gives verdicts for one team, with all that does not change between calls worked out once. */
export class Checkpoint {
  private readonly ownership: Ownership;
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
  check(desk: string, { tool, input, cwd }: Pick<ToolCall, 'tool' | 'input' | 'cwd'>): Verdict {
    const effects = callEffects(tool, input, { cwd, env: process.env, rules: this.rulesFor(tool) });
    return judge(effects, { desk, ownership: this.ownership, places: this.places });
  }

  /** Looks at the file itself, so that a new rule holds from the very next call. */
  private rulesFor(tool: string): OwnRules {
    const { folder } = this.team;
    try {
      const stats = statSync(configFile(folder), { throwIfNoEntry: false });
      const stamp = [stats?.ino, stats?.size, stats?.ctimeMs].join();
      if (this.rules?.stamp !== stamp) {
        this.rules = { stamp, own: new OwnRules(readSection(folder, gateSection).rules) };
      }
      return this.rules.own;
    } catch (error) {
      if (localTools.has(tool) || tool.startsWith(ownToolPrefix)) return new OwnRules();
      throw error;
    }
  }
}
