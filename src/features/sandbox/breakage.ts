/** How the operating system words the sandbox's refusals: of a write, a socket, a name or an address. */
const refusals =
  /read-only file system|operation not permitted|could not lock config|\b(EROFS|EPERM|EAI_AGAIN|ENOTFOUND|ENETUNREACH|ECONNREFUSED)\b|network is unreachable|connection refused|failed to connect|could not resolve|name resolution|from inside the sandbox/i;

/** The line of a failed command's output which suggests that the sandbox broke it. It only ever leads to an offer. */
export function signOfBreakage(output: string): string | undefined {
  return output
    .split('\n')
    .find((line) => refusals.test(line))
    ?.trim()
    .slice(0, 300);
}

/** The words of an error's line that may be paths: what is in quotes, and what has a slash or a dot. */
export function pathsIn(line: string): string[] {
  const quoted = [...line.matchAll(/['"‘]([^'"’]+)['"’]/g)].map(([, text = '']) => text);
  const fields = line.split(/:\s/);
  return [...quoted, ...fields, ...line.split(/[\s:]+/)].filter((word) => /[/.]/.test(word));
}
