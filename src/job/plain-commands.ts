import { parse, type Command, type Statement, type WordPart } from 'unbash';

const maxLength = 100_000;

/**
 * The commands of a shell line, each as its words. `undefined` if the line could do more than they
 * show: through a substitution, a variable, a redirection to a file, a loop or a function.
 */
export function plainCommandsIn(line: string): string[] | undefined {
  if (line.length > maxLength) return undefined;
  const script = parse(line);
  const commands = script.commands.flatMap(({ command }) => commandsOf(command));
  const isPlain = !script.errors?.length && commands.length > 0;
  return isPlain && commands.every((command) => command !== undefined) ? commands : undefined;
}

function commandsOf(node: Statement['command']): (string | undefined)[] {
  if (node.type === 'AndOr' || node.type === 'Pipeline') return node.commands.flatMap(commandsOf);
  return [node.type === 'Command' ? wordsOf(node) : undefined];
}

function wordsOf({ name, prefix, args, redirects }: Command): string | undefined {
  const isQuiet = redirects.every(
    (redirect) =>
      redirect.type === 'Redirect' &&
      (redirect.target?.text === '/dev/null' ||
        (redirect.operator === '>&' && /^[12]$/.test(redirect.target?.text ?? ''))),
  );
  const words = [name, ...args].map((word) =>
    word?.type === 'Word' && (word.parts ?? []).every(isLiteral) ? word.value : undefined,
  );
  const isPlain = isQuiet && prefix.length === 0 && !words.includes(undefined);
  // A name with a space in it could pass for a command and its first argument.
  return isPlain && !/\s/.test(name?.value ?? '') ? words.join(' ') : undefined;
}

function isLiteral(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isLiteral);
  return part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'Glob';
}
