import { effects, type Effects } from '../action';
import { argumentsOf } from '../../../base/shell/manuals';
import { wordSet } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';
import { pathFrom } from '../../../base/shell/words';
import { smallText } from './files';
import { effectsOnWord } from './paths';

const serverClients = wordSet(
  'psql mysql mariadb mongosh sqlcmd clickhouse-client bq wrangler turso',
);
const fileClients = wordSet('sqlite3 duckdb');
const statement = (pattern: string): RegExp =>
  new RegExp(String.raw`(?:^|[;=(]|\*/)[ \t]{0,40}(${pattern})`, 'im');
const destructive = statement(
  String.raw`(?:drop\s+(?:table|database|schema)|truncate|delete\s+from)(?=\s)|alter\s+table(?=\s[^;]{1,200}?\bdrop\s)`,
);
const overwriting = statement(String.raw`update(?=\s[^;]{1,200}?\bset\s)`);
const destructiveMethod = /\.(drop(?:Database)?|(?:delete|update)(?:One|Many)|remove)\s{0,40}\(/;
/** A file of statements: a word of its own, an option's value, or what a client's command reads. */
const statementFile =
  /^(?:--\w+=|-f|(?:\.read|\\ir?|source) +['"]?)?(.{1,500}\.(?:sql|js))['";]*$/gim;
const maxFiles = 20;

/** The first words of a statement in `sql` that throws away or overwrites a server's data. */
export function destructiveStatement(sql: string): string | undefined {
  return firstWords(destructive, sql) ?? firstWords(overwriting, sql);
}

/** A database that is a file is judged as a file, and so can be undone like one. */
export function databaseEffects(invocation: Invocation): Effects {
  const { program, args, cwd } = invocation;
  if (!serverClients.has(program) && !fileClients.has(program)) return effects();
  if (program === 'wrangler' && args[0] !== 'd1') return effects();
  const loss = lossIn(invocation);
  if (!loss) return effects();
  const rule = `${program} ${loss}`;
  if (serverClients.has(program)) return effects({ actions: [{ kind: 'delete', rule }] });
  const [file = ':memory:'] = argumentsOf(program, args).operands;
  return effects({
    fileEffects: file === ':memory:' ? [] : effectsOnWord(cwd, file, 'discard', rule),
  });
}

/** The first statement that loses data, in the arguments or in the files of statements. */
function lossIn({ program, args, cwd, stdin = '', piped = '' }: Invocation): string | undefined {
  const find = (text: string): string | undefined => {
    if (program === 'mongosh') return destructiveMethod.exec(text)?.[1];
    return fileClients.has(program) ? firstWords(destructive, text) : destructiveStatement(text);
  };
  const given = [...args, stdin, piped.replaceAll('\\n', '\n')].join('\n');
  const inFiles = [...given.matchAll(statementFile)]
    .slice(0, maxFiles)
    .map(([, file = '']) => find(smallText(pathFrom(cwd, file)) ?? ''));
  return find(given) ?? inFiles.find(Boolean);
}

function firstWords(pattern: RegExp, sql: string): string | undefined {
  return pattern.exec(sql)?.[1]?.toUpperCase().replace(/\s+/, ' ');
}
