import { features } from './features';
import type { CommandEntry, Manifest } from './manifest';

type Declared = (typeof features)[number][0];
type IdsIn<Each, Part extends string> =
  Each extends Record<Part, infer Entries> ? keyof Entries : never;
type DefaultIn<Each, Id extends string> = Each extends { settings: Record<Id, infer Entry> }
  ? Entry extends { enum: readonly (infer Choice)[] }
    ? Choice
    : Entry extends { type: infer Type extends keyof SettingTypes }
      ? SettingTypes[Type]
      : never
  : never;

interface SettingTypes {
  boolean: boolean;
  string: string;
  number: number;
  integer: number;
  array: unknown[];
}

export type CommandId = IdsIn<Declared, 'commands'>;
export type SettingId = IdsIn<Declared, 'settings'>;
export type SettingValue<Id extends SettingId> = DefaultIn<Declared, Id>;

export const manifests: readonly Manifest[] = features.map(([manifest]) => manifest);

export const declaredCommands: [id: string, entry: CommandEntry][] = manifests.flatMap(
  ({ commands = {} }) => Object.entries(commands),
);
