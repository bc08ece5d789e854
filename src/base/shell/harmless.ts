const readingPrograms = new Set(
  '[ cat cmp diff echo exit false grep head ls tail test true wc'.split(' '),
);
const leavesFolder = /(?:^|=|^-\w+)[/~]|\.\.|^[A-Za-z]:/;

/** Whether a simple command does nothing but read, inside the folder. */
export function readsFolder(words: readonly string[]): boolean {
  return readingPrograms.has(words[0] ?? '') && staysInFolder(words);
}

function staysInFolder(words: readonly string[]): boolean {
  return !words.some((word) => leavesFolder.test(word) || /\$\(|`/.test(word));
}

const quietPrograms = new Set('basename cut dirname du pwd sleep stat tr which whoami'.split(' '));
/** Each can be told to write a file or run a program only by an option that `git` below rules out. */
const gitReadings = new Set('blame diff log ls-files rev-parse show status'.split(' '));

/** Whether a simple command is known to change nothing and to send nothing. */
export function isHarmless(words: readonly string[]): boolean {
  const [program = '', verb = ''] = words;
  if (readingPrograms.has(program) || quietPrograms.has(program)) {
    return !words.some((word) => /\$\(|`/.test(word));
  }
  if (program === 'cd') return words.length === 2 && staysInFolder(words);
  const hasSideEffect = words.some((word) => /^--(out|ext|textc)|\$\(|`/.test(word));
  return program === 'git' && gitReadings.has(verb) && !hasSideEffect;
}

/** Programs that do whatever their next words say: interpreters, runners and database clients. */
const runsAnything = new RegExp(
  `^(${[
    '(ba|z|da|k|fi)?sh|pwsh|powershell|cmd|osascript|source|\\.|eval|exec|command|builtin',
    'python[\\d.]*|py|node|deno|bun|tsx|ts-node|ruby|perl|php|lua|Rscript|java|awk|sed|find',
    'env|xargs|sudo|ssh|time|timeout|nohup|nice|noglob|watch|make|just|rake|docker|git',
    'npx|bunx|uvx|pipx|npm|pnpm|yarn|uv|poetry|pipenv|bundle|cargo|go|dotnet',
    'psql|mysql|mariadb|sqlite3|mongo|mongosh|redis-cli|sqlcmd|duckdb',
  ].join('|')})(\\.exe)?$`,
);
/** What may follow such a program while the choice of what to run is still open. */
const leavesChoiceOpen = /^(-.*|run|run-script|exec|dlx|x|compose)$/;
const databaseClient = /sql|mariadb|mongo|redis|duckdb/;

/** Whether a pattern of commands, with `*` for any text, leaves open what is run. */
export function isBlanket(pattern: string): boolean {
  const [head = '', tail] = pattern.replace(/:\*$/, ' *').split('*');
  if (tail === undefined) return false;
  const words = head.split(/\s+/).filter((word) => word !== '' && !/^\w+=/.test(word));
  // A path that is cut short, as in `./scripts/*`, names no one program.
  if (words.length === 0 || /[/\\]$/.test(head)) return true;
  return opensChoice(words);
}

function opensChoice([first = '', ...rest]: string[]): boolean {
  const program = first.split(/[/\\]/).at(-1) ?? '';
  if (!runsAnything.test(program)) return false;
  if (databaseClient.test(program)) return true;
  const chosen = rest.findIndex((word) => !leavesChoiceOpen.test(word));
  return chosen < 0 || opensChoice(rest.slice(chosen));
}
