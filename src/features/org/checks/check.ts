import { parseTree, type ParseError } from 'jsonc-parser';
import type { AgentFile, Desk, Team } from '../../../core/team/team';
import { finding, lineSpan, positionAt, type Finding, type Rule, type Source } from './finding';
import {
  claudeMdLength,
  handoffFindings,
  missingImports,
  type HandoffFact,
  type ImportFact,
} from './memory';
import { nameClashes, notInherited, sourceOf } from './names';
import { orgFindings } from './org';
import { misreadings, notLoaded } from './reading';
import { routingFindings } from './routing';
import { secretFindings } from './secrets';
import { nestingLimit, nodeAt, settingsFindings, spanOf, type Settings } from './settings';
import { unsilenced } from './silence';
import { toolFindings, withOmissionsJoined } from './tools';
import { writeOverlaps } from './writes';

/** All that the checks know beyond the team itself. */
export interface Facts {
  /** The definitions above the git repository that the team is in. */
  beyond: AgentFile[];
  /** Claude Code's settings files, for each folder the one that prevails first. */
  settings: Settings[];
  claudeMds: Source[];
  /** What could not be read, with the key of `desks.json` where it is the cause. */
  faults: { source: Source; message: string; key?: string }[];
  off: Rule[];
  handoffOf(desk: Desk): HandoffFact | undefined;
  missingSecrets: (desk: Desk) => string[];
  importsOf(source: Source): ImportFact[];
  intersect: (pattern: string, other: string) => boolean;
  pushes: (command: string, cwd: string) => boolean;
}

/** Checks a team as a whole. The findings are in the order of their files, and of the text. */
export function checkTeam(team: Team, facts: Facts): Finding[] {
  const sources = new Map(team.files.map((file) => [file.file, sourceOf(file)]));
  const sourceFor = ({ file }: { file: string }): Source => sources.get(file) ?? { file, text: '' };
  const handoffs = new Map<Desk, string | undefined>();

  const ofDesk = (desk: Desk): Finding[] => {
    const source = sourceFor(desk);
    const handoff = facts.handoffOf(desk);
    handoffs.set(desk, handoff?.file);
    return [
      ...misreadings(source, desk),
      ...toolFindings(team, desk, source),
      ...secretFindings(desk, source, facts.missingSecrets(desk)),
      ...missingImports(source, facts.importsOf(source), handoff?.file),
      ...(handoff ? handoffFindings(desk, source, handoff) : []),
    ];
  };

  const ownSettings = facts.settings.filter(({ cwd }) => cwd === team.folder);
  const findings = [
    team.files.flatMap((file) =>
      'problem' in file ? notLoaded(sourceFor(file), file.problem) : [],
    ),
    team.desks.flatMap(ofDesk),
    nameClashes(team),
    notInherited(team, facts.beyond),
    routingFindings(team.desks, sourceFor),
    writeOverlaps(team.folder, handoffs, facts.intersect, sourceFor),
    orgFindings(team, sourceFor),
    nestingLimit(team, ownSettings, sourceFor),
    facts.settings.flatMap((settings) => settingsFindings(settings, facts.pushes)),
    facts.claudeMds.flatMap((source) => [
      ...claudeMdLength(source),
      ...missingImports(source, facts.importsOf(source)),
    ]),
    facts.faults.map(fault),
  ].flat();
  const wanted = unsilenced(findings.filter(({ rule }) => !facts.off.includes(rule)));
  return withOmissionsJoined(wanted.sort(byPlace));
}

function fault({ source, message, key }: Facts['faults'][number]): Finding {
  const errors: ParseError[] = [];
  parseTree(source.text, errors, { allowTrailingComma: true });
  const node = key === undefined || errors.length > 0 ? undefined : nodeAt(source, key);
  const { line } = positionAt(source.text, errors[0]?.offset ?? 0);
  return finding('config', source, node ? spanOf(node) : lineSpan(source.text, line), message);
}

function byPlace(a: Finding, b: Finding): number {
  if (a.source.file === b.source.file) return a.span[0] - b.span[0];
  return a.source.file < b.source.file ? -1 : 1;
}
