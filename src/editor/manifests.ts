import { archiveManifest } from '../features/archive/editor/manifest';
import { conversationManifest } from '../features/conversation/editor/manifest';
import { costManifest } from '../features/cost/editor/manifest';
import { delegationManifest } from '../features/delegation/editor/manifest';
import { desksManifest } from '../features/desks/editor/manifest';
import { exchangesManifest } from '../features/exchanges/editor/manifest';
import { gateManifest } from '../features/gate/editor/manifest';
import { handoffManifest } from '../features/handoff/editor/manifest';
import { jobManifest } from '../features/job/editor/manifest';
import type { CommandEntry, Manifest } from './manifest';
import { needsManifest } from '../features/needs/editor/manifest';
import { orgManifest } from '../features/org/editor/manifest';
import { queueManifest } from '../features/queue/editor/manifest';
import { sessionManifest } from '../features/session/editor/manifest';
import { verifyManifest } from '../features/verify/editor/manifest';
import { versionsManifest } from '../features/versions/editor/manifest';

const declared = [
  desksManifest,
  conversationManifest,
  needsManifest,
  exchangesManifest,
  verifyManifest,
  versionsManifest,
  queueManifest,
  handoffManifest,
  gateManifest,
  costManifest,
  orgManifest,
  jobManifest,
  delegationManifest,
  sessionManifest,
  archiveManifest,
] as const;

type Declared = (typeof declared)[number];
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

export const manifests: readonly Manifest[] = declared;

export const declaredCommands: [id: string, entry: CommandEntry][] = manifests.flatMap(
  ({ commands = {} }) => Object.entries(commands),
);
