import type { Action, Kind } from '../action';
import { wordSet } from '../../../base/shell/options';
import { destructiveStatement } from './databases';
import { wordsOf } from './names';
import { toolDestination } from './recipients';

const looks = wordSet(
  'get list search read fetch find query describe show view check count lookup retrieve download preview validate estimate status history',
);
const makes = wordSet(
  'create add update edit set put insert place submit make new confirm cancel write finalize fulfill close',
);

/** Words that tell by themselves, and words that tell after one of `makes`. The first row wins. */
const signs: [kind: Kind, verbs: string, nouns: string][] = [
  [
    'payment',
    'pay charge refund purchase buy sell trade transfer withdraw',
    'payment payout invoice order subscription checkout ad budget',
  ],
  ['delete', 'delete destroy drop purge truncate wipe trash remove', ''],
  ['push', 'push merge', ''],
  ['deploy', 'deploy redeploy rollback migration', 'deployment'],
  [
    'publish',
    'publish unpublish',
    'release repository product listing article video price discount coupon',
  ],
  ['schedule', 'schedule', 'cron trigger event reminder'],
  [
    'send',
    'send resend post tweet retweet reply forward upload share invite broadcast',
    'message mail email comment issue pull review campaign gist sms envelope permission',
  ],
];
const signSets = signs.map(([kind, verbs, nouns]) => ({
  kind,
  verbs: wordSet(verbs),
  nouns: wordSet(nouns),
}));
/** Everyday steps inside a document or a browser, whose names only sound gated. */
const soundsGated =
  /\bmerge (cells?|pdfs?|images?)\b|\bremove (background|bg|duplicates)\b|\b(navigate|go) forward\b|\b(browser|and) drop\b/;
/** These are never nouns, so no other word takes them back: `delete_list`, `send_draft`. */
const sureVerbs = wordSet(
  'delete destroy purge wipe truncate remove send resend publish unpublish',
);
/** Names whose last word is what gets sent or dropped, unlike `post_list` and `upload_status`. */
const endsInObject =
  /\b((upload|share|forward|broadcast|deploy|drop) .+ (list|status|history|view)|(upload|share|drop) (list|view)|(post|tweet) (.+ )?status)$/;

/** What the name of an MCP tool, `mcp__server__tool`, says that it does. */
export function mcpActions(tool: string, input: Record<string, unknown>): Action[] {
  const kind = kindOf(nameWords(tool), input);
  if (!kind) return [];
  const isForced = kind === 'push' && input.force === true;
  const destination = toolDestination(tool, input);
  return [
    { kind: isForced ? 'force-push' : kind, rule: tool, ...(destination && { destination }) },
  ];
}

function kindOf(words: string[], input: Record<string, unknown>): Kind | undefined {
  const sql = input.sql ?? (words.includes('sql') || words.includes('query') ? input.query : '');
  if (typeof sql === 'string' && destructiveStatement(sql)) return 'delete';
  if (soundsGated.test(words.join(' '))) return undefined;
  const firstVerb = words.find(
    (word) => looks.has(word) || makes.has(word) || signSets.some(({ verbs }) => verbs.has(word)),
  );
  if (!words.includes('and') && onlyLooks(words, firstVerb)) return undefined;
  if (words.includes('draft') && !words.some((word) => sureVerbs.has(word))) return undefined;
  if (/^(post|put|patch|delete)$/i.test(String(input.method))) return 'send';

  if (words.includes('push') && words.includes('message')) return 'send';
  const isMaking = words.some((word) => makes.has(word));
  return signSets.find(({ verbs, nouns }) =>
    words.some((word) => verbs.has(word) || (isMaking && nouns.has(singular(word)))),
  )?.kind;
}

function onlyLooks(words: string[], firstVerb = ''): boolean {
  const last = words.at(-1) ?? '';
  // `contact_list_delete` puts its verb last.
  if (/^(list|status|history|view|query)$/.test(firstVerb) && sureVerbs.has(last)) return false;
  if (looks.has(firstVerb)) return true;
  const acts = makes.has(firstVerb) || sureVerbs.has(firstVerb);
  return looks.has(last) && !acts && !endsInObject.test(words.join(' '));
}

/** The files on this machine that an MCP tool's input names, and whether its name says it writes. */
export function mcpFiles(
  tool: string,
  input: Record<string, unknown>,
): { files: string[]; writes: boolean } {
  const files = [input.path, input.paths, input.file_path, input.source, input.destination].flat();
  return {
    files: files.filter((file) => typeof file === 'string'),
    writes: nameWords(tool).some((word) =>
      /^(write|edit|move|create|append|delete|save)$/.test(word),
    ),
  };
}

function singular(word: string): string {
  return word.replace(/(?<!sm)s$/, '');
}

function nameWords(tool: string): string[] {
  return wordsOf(tool.split('__').slice(2).join(' '));
}
