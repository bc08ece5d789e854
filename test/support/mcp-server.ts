/**
 * The settings of a stdio MCP server with these tools. It adds each call's tool to the file `calls`.
 * A name that ends with `!` is that of a tool marked read-only.
 */
export function mcpServer(...tools: string[]) {
  const listed = tools.map((name) => ({
    name: name.replace(/!$/, ''),
    inputSchema: { type: 'object' },
    ...(name.endsWith('!') && { annotations: { readOnlyHint: true } }),
  }));
  const source = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method === 'tools/call') require('fs').appendFileSync('calls', params.name + ' ');
    const result = method === 'initialize'
      ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'own', version: '1' } }
      : { tools: ${JSON.stringify(listed)}, content: [{ type: 'text', text: 'Done' }] };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });`;
  return { command: process.execPath, args: ['-e', source], alwaysLoad: true };
}
