import { execFileSync, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder, writeFiles } from './folder';

/** Only root on Linux can make a network namespace. */
export const canMakeOutside = process.platform === 'linux' && process.getuid?.() === 0;

/** Notes whatever reaches it, and is also a registry with one package, `tiny`. */
const server = `
const fs = require('node:fs');
const [log, tarball] = process.argv.slice(1);
const note = (line) => fs.appendFileSync(log, line + '\\n');
require('node:net').createServer((socket) => { note('mail'); socket.end(); }).listen(25);
require('node:dgram').createSocket('udp4').on('message', () => note('datagram')).bind(53);
require('node:http').createServer(({ method, url, headers }, response) => {
  note(method + ' ' + headers.host + url);
  if (url.endsWith('.tgz')) return response.end(fs.readFileSync(tarball));
  const dist = { tarball: 'http://' + headers.host + '/tiny.tgz' };
  const versions = { '1.0.0': { name: 'tiny', version: '1.0.0', dist } };
  response.end(url === '/tiny' ? JSON.stringify({ name: 'tiny', 'dist-tags': { latest: '1.0.0' }, versions }) : '{}');
}).listen(80, () => console.log('ready'));
`;

/**
 * Stand-in servers in a network namespace of their own, since the sandbox refuses this machine's own
 * addresses. Theirs are from a range that is set aside for tests. Use with `using`.
 */
export async function openOutside() {
  const scratch = scratchFolder();
  const [log, tarball] = ['log', 'tiny.tgz'].map((name) => path.join(scratch.path, name)) as [
    string,
    string,
  ];
  writeFileSync(log, '');
  writeFiles(scratch.path, {
    'package/package.json': '{"name": "tiny", "version": "1.0.0"}',
    'package/index.js': 'module.exports = "tiny";',
  });
  execFileSync('tar', ['czf', tarball, 'package'], { cwd: scratch.path });

  const script = [process.execPath, '-e', server, log, tarball];
  // The namespace, and both ends of the pair, go when this process does.
  const child = spawn('unshare', ['--net', ...script], { stdio: ['ignore', 'pipe', 'inherit'] });
  await once(child.stdout, 'data');
  const [net, link] = [`198.18.${randomInt(256)}`, `desks${child.pid}`];
  const setUp = `
    ip link add ${link} type veth peer name inner netns ${child.pid}
    ip address add ${net}.1/29 dev ${link}; ip link set ${link} up
    nsenter -n -t ${child.pid} sh -ec '
      ip address add ${net}.2/29 dev inner; ip address add ${net}.3/29 dev inner; ip link set inner up'`;
  const close = () => {
    child.kill();
    scratch[Symbol.dispose]();
  };
  try {
    execFileSync('sh', ['-ec', setUp]);
  } catch (error) {
    close();
    throw error;
  }
  return {
    shop: `${net}.2`,
    registry: `${net}.3`,
    /** All that has arrived, such as `POST 198.18.0.2/pay`. */
    arrived: () => readFileSync(log, 'utf8').split('\n').filter(Boolean),
    [Symbol.dispose]: close,
  };
}
