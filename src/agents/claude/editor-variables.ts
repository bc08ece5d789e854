import * as z from 'zod';

/** The setting in which the official extension keeps a user's gateway, cloud provider or proxy. */
export const variablesSetting = 'claudeCode.environmentVariables';

const variableSchema = z.object({
  name: z.string().regex(/^[^=\0]+$/),
  value: z.union([z.string().regex(/^[^\0]*$/), z.number(), z.boolean()]).transform(String),
});

/** What the setting holds, given VS Code's `inspect` of it. A workspace's value is never read. */
export function variablesIn(
  setting: { globalValue?: unknown } | undefined,
): Record<string, string> {
  const entries: unknown[] = Array.isArray(setting?.globalValue) ? setting.globalValue : [];
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const { data } = variableSchema.safeParse(entry);
      return data ? [[data.name, data.value]] : [];
    }),
  );
}
