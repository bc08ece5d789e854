import { readArguments } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';
import { exactly, type Action, type Kind } from '../action';

type Row = [kind: Kind, programs: string, subcommand: string, withOption?: string];

/**
 * The commands that wait even where the sandbox would let them through. The first row that fits
 * decides. It need not be complete: what is not here has to get past the sandbox.
 */
const table: Row[] = [
  ['push', 'gh glab', '(pr|mr) merge|repo sync'],
  ['push', 'hg jj', '(git )?push'],
  ['publish', 'npm pnpm yarn bun', '(npm )?(publish|unpublish|deprecate|dist-tag (add|rm))'],
  ['publish', 'cargo poetry uv hatch flit pdm deno jsr lerna changeset vsce ovsx', 'publish|yank'],
  ['publish', 'twine hf huggingface', 'upload'],
  ['publish', 'gem nuget dotnet helm docker podman', '((nuget|image|compose) )?(push|yank)'],
  ['publish', 'docker', '(buildx )?build', '--push'],
  ['publish', 'mvn mvnw gradle gradlew', '(\\S+ )?(deploy|publish)'],
  ['publish', 'semantic-release release-it', '.*'],
  ['publish', 'gh glab', 'release (create|upload|edit)|repo (create|edit|rename|archive)'],
  ['publish', 'eas', 'submit|update'],
  ['publish', 'wp', '(post|comment|wc \\S+) (create|update)'],
  ['delete', 'gh glab wp shopify', '(wc )?\\S+ delete'],
  ['delete', 'aws gsutil gcloud rclone bq', '((s3|storage) )?(rm|rb|purge|delete)'],
  ['delete', 'prisma supabase wp', '(db|migrate) (reset|drop)'],
  ['delete', 'prisma', 'db push', '--force-reset --accept-data-loss'],
  ['delete', 'drizzle-kit', 'push', '--force'],
  ['delete', 'rails rake artisan manage.py', 'db:(drop|reset|wipe)|migrate:(fresh|reset)|flush'],
  ['delete', 'dropdb', '.*'],
  ['delete', 'redis', 'flush(all|db)'],
  ['delete', 'docker podman', 'volume (rm|prune)'],
  ['delete', 'docker podman', 'compose down|system prune', '-v --volumes'],
  ['delete', 'firebase heroku', '\\S+:(delete|remove|destroy|reset)'],
  ['deploy', 'vercel vc', '$|\\.\\S*|(re)?deploy|promote|rollback|remove|rm|env (add|rm)'],
  [
    'deploy',
    'netlify firebase fly flyctl kamal sst serverless sls cdk sam',
    'deploy|destroy|remove',
  ],
  ['deploy', 'wrangler', '(\\S+ )?(deploy|publish|delete|rollback)'],
  ['deploy', 'terraform tofu pulumi railway', 'apply|destroy|up'],
  ['deploy', 'kubectl', 'apply|create|delete|replace|patch|scale|rollout (restart|undo)'],
  ['deploy', 'helm', 'install|upgrade|uninstall|rollback'],
  ['deploy', 'prisma supabase drizzle-kit shopify clasp', '(\\S+ )?(push|deploy|publish)'],
  ['deploy', 'aws', '\\S+ (deploy|(create|update|delete|put|terminate)-\\S+)'],
  ['deploy', 'gcloud az', '(\\S+ ){1,3}(deploy|create|delete|update)'],
  ['deploy', 'ansible-playbook gh-pages surge', '.*'],
  ['deploy', 'gh glab', 'workflow run|(secret|variable) set'],
  ['send', 'gh glab', '(pr|mr|issue|gist) (create|comment|note|edit|review|close|reopen)'],
  ['send', 'aws', '(ses|sesv2|sns|sqs) (send|publish)\\S*|s3 (cp|sync|mv) .+ s3://\\S*'],
  ['send', 'gsutil gcloud', '(storage )?(cp|rsync|mv) .+ gs://\\S*'],
  ['send', 'rclone', '(copy|sync|move)(to)? .+ [^\\s/]{2,}:\\S*'],
  ['send', 'twilio resend himalaya', '\\S+:create|\\S+ send'],
  ['send', 'http https xh', 'post|put|patch|delete'],
  ['payment', 'stripe', 'post|delete|\\S+ (create|confirm|capture|pay|cancel|update)'],
  ['schedule', 'crontab at systemd-run', '.*'],
  ['schedule', 'launchctl systemctl schtasks', 'load|bootstrap|enable|//?(create|change)'],
  ['team', 'claude', '(mcp|plugins?|config) (add\\S*|remove|install|uninstall|enable|disable|set)'],
];

const rows = new Map<string, { kind: Kind; subcommand: RegExp; withOption?: string }[]>();
for (const [kind, programs, pattern, withOption] of table) {
  const row = { kind, subcommand: new RegExp(`^(?:${pattern})(?= |$)`, 'is'), withOption };
  for (const program of programs.split(' ')) rows.set(program, [...(rows.get(program) ?? []), row]);
}

const onlyShows = /^(--help|--version|--dry-?run(=(?!false|none).*)?)$/;
/** Each doubles the readings of a command. */
const maxDoubtfulWords = 6;

export function wellKnownActions(invocation: Invocation): Action[] {
  const { args } = invocation;
  const program = invocation.program.replace(/-cli$/, '');
  const candidates = rows.get(program);
  if (!candidates || args.some((arg) => onlyShows.test(arg))) return [];
  if (args.length === 1 && /^-[hlv]$/.test(args[0] ?? '')) return [];
  if (program === 'gh' && args[0] === 'api' && changesThroughApi(args)) {
    return [{ kind: 'send', rule: 'gh api', ...exactly(invocation) }];
  }

  const given = readArguments(args);
  const readings = readingsOf(args);
  for (const { kind, subcommand, withOption } of candidates) {
    const fitting = readings.find((reading) => subcommand.test(reading));
    if (fitting === undefined || (withOption && !given.has(withOption))) continue;
    const words = subcommand.exec(fitting)?.[0].split(' ').slice(0, 2) ?? [];
    const rule = [program, ...words].join(' ').replaceAll('\0', '…').trim();
    return [{ kind, rule, ...exactly(invocation) }];
  }
  return [];
}

/** The operands as one text. A word after an option may be its value, so it is read both ways. */
function readingsOf(args: readonly string[]): string[] {
  let readings = [''];
  let doubtful = 0;
  for (const [at, word] of args.slice(0, 100).entries()) {
    if (/^-./.test(word)) continue;
    const longer = readings.map((reading) => `${reading} ${word.slice(0, 200)}`.trimStart());
    const mayBeValue = /^-[^=]+$/.test(args[at - 1] ?? '') && doubtful++ < maxDoubtfulWords;
    readings = mayBeValue ? [...longer, ...readings] : longer;
  }
  return readings;
}

function changesThroughApi(args: string[]): boolean {
  const fields = '-f -F --field --raw-field --input';
  const given = readArguments(args, `-X --method -H -q ${fields}`);
  const [method] = given.values('-X --method');
  if (given.operands.includes('graphql')) return /\bmutation\b|\0|=@/.test(args.join(' '));
  return method === undefined ? given.has(fields) : method.toUpperCase() !== 'GET';
}
