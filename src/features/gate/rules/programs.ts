import type { Action, Kind } from '../action';
import { readArguments, type Arguments } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';
import { isKnown, unknown } from '../../../base/shell/words';
import { kindByName, subcommandOf } from './names';
import { recipientsIn } from './recipients';

/** Programs, and a pattern for how their operands begin. The first row that fits decides. */
const table: [kind: Kind, programs: string, operands: string][] = [
  ['publish', 'npm pnpm yarn bun', '(npm )?(publish|unpublish|deprecate|dist-tag (add|rm))'],
  ['publish', 'cargo', 'publish|yank|release'],
  ['publish', 'poetry uv hatch flit pdm deno jsr lerna changeset vsce ovsx expo', '(un)?publish'],
  ['publish', 'twine', 'upload'],
  ['publish', 'gem nuget helm oras', 'push|yank'],
  ['publish', 'dotnet pod dart flutter mix', 'nuget push|trunk push|pub publish|hex.publish'],
  ['publish', 'docker podman buildah', '((image|compose|manifest) )?push'],
  ['publish', 'mvn mvnw', '(.* )?(deploy|release:perform)'],
  ['publish', 'gradle gradlew', '(.* )?\\S*publish(?!ToMavenLocal)\\S*'],
  ['publish', 'semantic-release release-it np', '.*'],
  ['publish', 'goreleaser', 'release|$'],
  ['publish', 'eas', 'submit|update'],
  ['publish', 'fastlane', '(.* )?(deliver|pilot|supply|release|beta|deploy|upload\\S*)'],
  ['publish', 'hf huggingface-cli', 'upload'],
  [
    'publish',
    'gh glab',
    'release (create|upload|edit|delete\\S*)|repo (create|edit|rename|archive)',
  ],
  ['push', 'gh glab', '(pr|mr) merge|repo sync'],
  ['push', 'hg jj svn dvc', '(git )?push'],
  ['push', 'svn', 'commit|ci'],
  ['delete', 'gh glab', '\\S+ delete'],
  ['deploy', 'gh glab', 'workflow (run|enable|disable)|run rerun|(secret|variable) set'],
  [
    'send',
    'gh glab',
    '(pr|mr|issue|gist|discussion) (create|new|comment|note|edit|review|close|reopen|ready|transfer)',
  ],
  [
    'deploy',
    'vercel vc',
    '$|\\.\\S*|deploy|redeploy|promote|rollback|remove|rm|alias set|env (add|rm)',
  ],
  [
    'deploy',
    'netlify ntl firebase fly flyctl kamal sst amplify',
    'deploy|publish|push|destroy|secrets (set|unset)',
  ],
  ['deploy', 'wrangler', '(\\S+ )?(deploy|publish|delete|rollback)|(\\S+ ){1,2}(put|delete)'],
  ['deploy', 'serverless sls cdk sam eb copilot', 'deploy|destroy|remove|delete|terminate'],
  ['deploy', 'terraform tofu terragrunt', '(run-all )?(apply|destroy)'],
  ['deploy', 'pulumi railway azd', 'up|update|destroy|down|deploy|redeploy'],
  [
    'deploy',
    'kubectl oc',
    'apply|create|delete|replace|patch|scale|set|drain|rollout (restart|undo)',
  ],
  ['deploy', 'helm', 'install|upgrade|uninstall|rollback|delete'],
  ['delete', 'firebase', '\\S+:(delete|remove|disable)'],
  ['delete', 'supabase prisma wp', '(db|migrate) (reset|drop)'],
  ['deploy', 'prisma', 'migrate deploy'],
  ['delete', 'shopify wp', '(wc )?\\S+ (delete|empty)|search-replace|db import'],
  ['delete', 'bq', 'rm'],
  ['delete', 'pg_restore mongorestore', '.*'],
  ['publish', 'wp', '(post|comment|option|wc \\S+) (create|update)'],
  [
    'publish',
    'ngrok cloudflared tailscale',
    'http|tcp|start|tunnel(?! (list|info))|funnel(?! status)',
  ],
  ['delete', 'dropdb', '.*'],
  ['delete', 'redis', '(.* )?flush(all|db)'],
  ['delete', 'docker podman', 'volume (rm|prune)'],
  ['deploy', 'supabase', 'db push|functions deploy|secrets set'],
  ['deploy', 'shopify clasp', '(\\S+ )?(push|publish|deploy|release)'],
  ['deploy', 'heroku', '\\S*:(push|release|set|destroy|rollback|scale|reset)'],
  ['deploy', 'cap dokku mkdocs hugo docusaurus', '(\\S+ )?(gh-)?deploy'],
  ['deploy', 'ansible-playbook gh-pages surge', '.*'],
  ['schedule', 'aws gcloud', 'events put-rule|scheduler (jobs )?(create|update)\\S*'],
  ['send', 'aws', '(ses|sesv2|sns|sqs) (send|publish)\\S*|s3 (cp|sync|mv) .+ s3://\\S*'],
  ['send', 's3cmd', '(put|sync) .+ s3://\\S*'],
  ['send', 'lp lpr', '.*'],
  ['send', 'gsutil gcloud', '(storage )?(cp|rsync|mv) .+ gs://\\S*'],
  ['send', 'rclone', '(copy|sync|move)(to)? .+ [^\\s/]{2,}:\\S*'],
  ['delete', 'aws gsutil gcloud rclone s3cmd', '((s3|storage) )?(rm|rb|del|purge|delete(file)?)'],
  ['deploy', 'aws', '\\S+ (deploy|(create|update|delete|put|terminate|run)-\\S+)'],
  ['deploy', 'gcloud az doctl', '(\\S+ ){1,3}(deploy|create|delete|update|up|submit|upload\\S*)'],
  ['payment', 'stripe', 'post|delete|\\S+ (create|confirm|capture|pay|cancel|update|\\w+_invoice)'],
  ['send', 'twilio', '\\S+:create'],
  ['send', 'toot twurl', 'post|tweet'],
  ['send', 'himalaya gog gws gdrive', '((?!search)\\S+ ){0,3}\\+?(send|upload|share)'],
  ['send', 'youtube-upload youtubeuploader', '.*'],
  ['schedule', 'at batch systemd-run', '.*'],
  ['schedule', 'launchctl', 'load|bootstrap|submit|enable'],
  ['schedule', 'systemctl', 'enable|start \\S+\\.timer'],
  ['schedule', 'schtasks', '//?(create|change)'],
  ['schedule', 'gcalcli', 'add|quick|import'],
  ['send', 'signal', '(\\S+ )?send'],
  ['schedule', 'pm2', 'startup'],
  ['team', 'claude', '(mcp|plugins?|config) (add\\S*|remove|install|uninstall|enable|disable|set)'],
];

const rules = new Map<string, { kind: Kind; operands: RegExp }[]>();
for (const [kind, programs, operands] of table) {
  const rule = { kind, operands: new RegExp(`^(?:${operands})(?= |$)`, 'is') };
  for (const program of programs.split(' ')) {
    rules.set(program, [...(rules.get(program) ?? []), rule]);
  }
}

/** Options that choose where an action goes. An approval from now on is bound to their values. */
const placeOptions =
  '-R --repo --registry --repository --profile --project --region --context --namespace --env --stage --app --scope';
const folderOptions = '-C -F --filter --workspace --prefix --cwd --dir';
const valued = `${placeOptions} ${folderOptions} --token --tag --exclude --include --acl --cache-control --content-type --kubeconfig --config --endpoint-url`;
/** Letters that name a place for these programs, and take no value for others. */
const placeLetters = new Map(Object.entries({ npm: '-w', kubectl: '-n', oc: '-n', helm: '-n' }));
const trial =
  /^(--help|--version|--dry-?run(=(?!false|none).*)?|--snapshot|--syntax-check|--post_status=draft)$/;

/** What the well-known release, cloud and scheduling tools would do. Any other is taken at its word. */
export function programActions(invocation: Invocation): Action[] {
  const { program, file, args, cwd, script } = invocation;
  if (args.some((arg) => trial.test(arg))) return [];
  const name = program.replace(/-cli$/, '');
  const known = rules.get(program) ?? rules.get(name);
  // A script is judged with its file at hand.
  if (!known && (script || /[\\/]|\.\w+$/.test(file))) return [];

  const letter = placeLetters.get(name) ?? '';
  const given = readArguments(args, `${valued} ${letter}`);
  const operands = phraseOf(given);
  const action = (kind: Kind, verb: string): Action[] => {
    const rule = `${name} ${verb.split(' ').slice(0, 2).join(' ')}`.trim();
    const places = [
      ...given.values(`${placeOptions} ${folderOptions} ${letter}`),
      ...given.operands.filter((operand) => /^(s3|gs):\/\//.test(operand)).map(bucketOf),
      ...(/^(docker|podman)$/.test(name) ? given.operands.slice(-1).map(imageOf) : []),
      ...(kind === 'send' ? recipientsIn(args) : []),
      ...args.filter((arg) => /^--prod(uction)?$/.test(arg)),
    ];
    const destination = `${[rule, ...places].join(' ')} (${cwd})`;
    return [
      { kind, rule: rule.replaceAll(unknown, '…'), ...(isKnown(destination) && { destination }) },
    ];
  };

  if (program === 'crontab') return given.has('-l') ? [] : action('schedule', '');
  if (name === 'docker' && given.has('--push')) return action('publish', 'build --push');
  if (name === 'docker' && /^(compose.* down|system prune)/.test(operands)) {
    return given.has('-v --volumes') ? action('delete', operands) : [];
  }
  if (/^(gh|glab)$/.test(name) && given.operands[0] === 'api') {
    return changesThroughApi(args) ? [{ kind: 'send', rule: `${name} api` }] : [];
  }
  if (args.length === 1 && /^-[hv]$/.test(args[0] ?? '')) return [];
  if (program === 'notify-send') return [];
  if (given.has('-n') && (name === 'rclone' || operands.startsWith('rsync '))) return [];
  if (!known) {
    const subcommand = subcommandOf(invocation);
    const kind = kindByName(subcommand) ?? kindByName(name);
    return kind ? action(kind, subcommand) : [];
  }
  // These tools have too many options to list, so each one that is not known may also take a value.
  const ifAllValued = phraseOf(readArguments(args, given.names.join(' '))) || operands;
  for (const rule of known) {
    const [verb] = rule.operands.exec(operands) ?? rule.operands.exec(ifAllValued) ?? [];
    if (verb !== undefined) return action(rule.kind, verb);
  }
  return [];
}

function phraseOf({ operands }: Arguments): string {
  return operands.join(' ').slice(0, 2000);
}

function changesThroughApi(args: string[]): boolean {
  const fields = '-f -F --field --raw-field --input';
  const given = readArguments(
    args,
    `-X --method -H --header -q --jq -t --template -p --preview ${fields}`,
  );
  const [method] = given.values('-X --method');
  if (given.operands.includes('graphql')) return /\bmutation\b|\0|=@/.test(args.join(' '));
  return method === undefined ? given.has(fields) : method.toUpperCase() !== 'GET';
}

function bucketOf(url: string): string {
  return url.split('/').slice(0, 3).join('/');
}

function imageOf(reference: string): string {
  return reference.replace(/:[^/]*$/, '');
}
