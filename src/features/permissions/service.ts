import { withNamesQuoted } from '../../agents/claude/quote-names';
import { resolveSettings } from '../../agents/claude/sdk';
import type { Office } from '../../core/office/office';

/** Spares the user the prompts that their own permission settings do not call for. */
export function joinPermissions({ launcher }: Office): void {
  /** By desk, every permission rule that its process started with. */
  const rulesOf = new Map<string, string[]>();

  launcher.shape(async (plan, { desk }) => {
    const { cwd, settingSources } = plan;
    const { effective, sources } = await resolveSettings({ cwd, settingSources });
    const { allow = [], ask = [], deny = [] } = effective.permissions ?? {};
    rulesOf.set(desk.name, [
      ...allow,
      ...ask,
      ...deny,
      ...plan.allowedTools,
      ...desk.disallowedTools,
    ]);
    // Claude Code passes over these until its own trust dialog was accepted, which a desk never
    // shows. They are among the sources only if the user has trusted the folder here.
    const shared = sources.find(({ source }) => source === 'project')?.settings.permissions?.allow;
    plan.allowedTools = [...plan.allowedTools, ...(shared ?? [])];
  });

  launcher.guard(({ tool, input }, { desk }) => {
    const rules = rulesOf.get(desk.name);
    if (tool !== 'Bash' || typeof input.command !== 'string' || !rules) return undefined;
    const command = withNamesQuoted(input.command, rules);
    return command === input.command ? undefined : { input: { ...input, command } };
  });
}
