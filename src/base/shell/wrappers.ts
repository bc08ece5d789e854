import { argumentsOf } from './manuals';
import { readArguments, wordSet } from './options';
import { listed } from './words';

/** What a program that runs something else would run. */
export type Inner =
  | { type: 'command'; words: string[]; cwd?: string; unsets?: string[] }
  /** A command that runs only if a program of that name is installed. */
  | { type: 'perhaps'; words: string[] }
  | { type: 'shell'; source: string }
  /** A file, run by an interpreter. */
  | { type: 'script'; words: string[]; isShell: boolean }
  /** Text in a language that is not read: a shell other than Bash, or program code. */
  | { type: 'foreign' | 'code'; source: string };

/** Programs that run their operands, with the options that take a value, and operands to pass over. */
const prefixes = new Map<string, [valued: string, skip?: number]>(
  Object.entries({
    builtin: [''],
    bunx: ['-p --package'],
    busybox: [''],
    caffeinate: ['-t -w'],
    chronic: [''],
    corepack: [''],
    'cross-env': [''],
    doas: ['-u -C'],
    dotenv: ['-e -v -f'],
    exec: ['-a'],
    flock: ['-w --timeout -E --conflict-exit-code', 1],
    gtimeout: ['-s -k --signal --kill-after', 1],
    ionice: ['-c --class -n --classdata'],
    nice: ['-n --adjustment'],
    nocorrect: [''],
    noglob: [''],
    nohup: [''],
    pnpx: ['--package'],
    setsid: [''],
    stdbuf: ['-i -o -e --input --output --error'],
    sudo: ['-u -g -h -p -r -t -C -D -R -T -U --user --group --host --prompt --chdir'],
    time: ['-f --format -o --output'],
    timeout: ['-s -k --signal --kill-after', 1],
    unbuffer: [''],
    uvx: ['--from --with --with-requirements -p --python --index --env-file'],
    winpty: [''],
    xcrun: ['--sdk'],
  }),
);

/** Programs that run their operands after one of these words. */
const runners = new Map(
  Object.entries({
    bun: 'x',
    bundle: 'exec',
    conda: 'run',
    doppler: 'run',
    npm: 'exec x',
    op: 'run',
    pipenv: 'run',
    pipx: 'run',
    pnpm: 'exec dlx',
    poetry: 'run',
    uv: 'run',
    yarn: 'exec dlx',
  }).map(([program, verbs]) => [program, wordSet(verbs)]),
);

const runnerOptions = '-C --dir --cwd --prefix -F --filter --workspace --project --directory';
/** These also run a package's program by its bare name, as in `pnpm prisma migrate`. */
const runsInstalled = wordSet('pnpm yarn bun');

const shells = wordSet('sh bash zsh dash ksh ash');
const foreignShells = wordSet(
  'pwsh powershell cmd fish nu csh tcsh osascript tmux screen parallel',
);
const interpreter = /^(python[\d.]*|py|node|tsx|ts-node|deno|ruby|perl|php|rscript)$/;
/** With these options an interpreter only checks a file's syntax. */
const syntaxChecks = new Map(
  Object.entries({ node: '-c --check', ruby: '-c', perl: '-c', php: '-l --syntax-check' }),
);

/** `stdin` is the text that the program reads; `unknown` if that comes from a pipe. */
export function unwrap(program: string, args: string[], stdin: string | undefined): Inner[] {
  const prefix = prefixes.get(program);
  if (prefix) {
    const words = readArguments(args, prefix[0], true).operands.slice(prefix[1]);
    return [words[0] === '-c' ? shell(words.slice(1)) : command(words)];
  }
  const verbs = runners.get(program);
  if (verbs) {
    const [verb = '', ...rest] = readArguments(args, runnerOptions, true).operands;
    if (verbs.has(verb)) return [packageRunner(rest)];
    return runsInstalled.has(program) && verb ? [installed(verb, rest)] : [];
  }
  if (shells.has(program)) return shellRun(args, stdin);
  if (foreignShells.has(program)) {
    return [{ type: 'foreign', source: [...args, stdin ?? ''].join(' ') }];
  }
  if (interpreter.test(program)) return interpreted(program, args, stdin);

  switch (program) {
    case 'npx':
      return [packageRunner(args)];
    case 'command':
      return /^-[vV]/.test(args[0] ?? '') ? [] : [command(readArguments(args, '', true).operands)];
    case 'env':
      return [environment(args)];
    case 'eval':
      return [shell(args)];
    case 'trap':
      return [shell(args.slice(0, 1))];
    case 'watch':
      return [shell(readArguments(args, '-n --interval -q --equexit', true).operands)];
    case 'su':
    case 'script':
      return [shell(readArguments(args, '-c --command').values('-c --command'))];
    case 'concurrently':
      return readArguments(args, '-n -c --names').operands.map((source) => shell([source]));
    case 'source':
    case '.':
      return [{ type: 'script', words: args, isShell: true }];
    case 'find':
      return findCommands(args).map(command);
    case 'xargs':
      return [xargs(args)];
    default:
      return [];
  }
}

/** Whether a program that is given no argument runs what it reads, as in `bash < deploy.sh`. */
export function runsItsInput(program: string): boolean {
  return shells.has(program) || interpreter.test(program);
}

function command(words: string[]): Inner {
  return { type: 'command', words };
}

function shell(words: string[]): Inner {
  return { type: 'shell', source: words.join(' ') };
}

function packageRunner(args: string[]): Inner {
  const valued = `-p --package -c --call -w --workspace -n --name --prefix --cwd --registry --spec
    --with --with-requirements --python --env-file --project --directory --extra --group --config`;
  const given = readArguments(args, valued, true);
  if (given.has('-c --call')) return shell(given.values('-c --call'));
  return command(given.operands.filter((word) => word !== '--'));
}

/** The word may as well be one of the manager's own commands, or a script's name. */
function installed(verb: string, rest: string[]): Inner {
  const words = verb === 'run' ? rest : verb === 'workspace' ? rest.slice(1) : [verb, ...rest];
  return { type: 'perhaps', words };
}

function shellRun(args: string[], stdin: string | undefined): Inner[] {
  const given = readArguments(args, '-o -O --rcfile --init-file', true);
  if (given.has('-n')) return [];
  if (given.has('-c')) return [shell(given.operands.slice(0, 1))];
  if (given.operands.length > 0 && !given.has('-s') && given.operands[0] !== '-') {
    return [{ type: 'script', words: given.operands, isShell: true }];
  }
  return stdin === undefined ? [] : [shell([stdin])];
}

function interpreted(program: string, args: string[], stdin: string | undefined): Inner[] {
  const isPython = program.startsWith('py');
  const inline = isPython ? '-c' : program === 'php' ? '-r' : '-e -E --eval --print';
  const valued = `${inline} ${isPython ? '-W -X' : '-r -I -C --require --import --loader --env-file --conditions'}`;
  const given =
    program === 'perl' ? argumentsOf(program, args, true) : readArguments(args, valued, true);
  const [first, ...rest] = given.operands;
  if (given.has(syntaxChecks.get(program) ?? '')) return [];
  if (given.has(inline)) return [{ type: 'code', source: given.values(inline).join('\n') }];
  // A module of the user's own, such as `shop.upload`, is a script by another name.
  if (isPython && given.has('-m') && !/[._]/.test(first ?? '')) return [command(given.operands)];
  if (first === 'eval' || (program === 'node' && given.has('-p'))) {
    return [{ type: 'code', source: given.operands.join(' ') }];
  }
  if (first === undefined || first === '-') return [{ type: 'code', source: stdin ?? '' }];
  const words = first === 'run' ? readArguments(rest, '', true).operands : given.operands;
  return [{ type: 'script', words, isShell: false }];
}

function environment(args: string[]): Inner {
  const spelled = args[0] === '-' ? ['-i', ...args.slice(1)] : args;
  const given = readArguments(spelled, '-u --unset -C --chdir -S --split-string', true);
  const split = given.values('-S --split-string').flatMap((text) => text.split(/\s+/));
  return {
    type: 'command',
    words: [...split, ...given.operands],
    cwd: given.values('-C --chdir')[0],
    unsets: given.has('-i --ignore-environment') ? ['*'] : given.values('-u --unset'),
  };
}

function xargs(args: string[]): Inner {
  const given = argumentsOf('xargs', args, true);
  if (!given.has('-I -J -i --replace')) {
    return command(given.operands.length > 0 ? [...given.operands, listed] : []);
  }
  const placeholder = given.values('-I -J -i --replace')[0] || '{}';
  return command(given.operands.map((word) => word.replaceAll(placeholder, listed)));
}

/** The commands that `find` runs on what it finds. */
function findCommands(args: readonly string[]): string[][] {
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const arg of args) {
    if (!open && /^-(exec|ok)(dir)?$/.test(arg)) commands.push((open = []));
    else if (arg === ';' || arg === '+') open = undefined;
    else open?.push(arg.replaceAll('{}', listed));
  }
  return commands;
}
