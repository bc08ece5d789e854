import { expect, test } from 'vitest';
import { serviceDefinition } from '../../../src/features/job/service-definition';

const definitionOn = (platform: NodeJS.Platform) =>
  serviceDefinition('/shop', { platform, home: '/home/kim', uid: 501, env: {} });
const program = {
  command: ['/opt/node', '/내 가게/R&D "50%" $HOME\\<x>'],
  env: { PATH: '/a b:/bin' },
  log: '/내 상태/50%/service.log',
};

test('a systemd unit keeps any path as it is', () => {
  const text = definitionOn('linux').text(program);
  expect(text).toContain(String.raw`ExecStart=:"/opt/node" "/내 가게/R&D \"50%%\" $HOME\\<x>"`);
  expect(text).toContain('Environment="PATH=/a b:/bin"');
  expect(text).toContain('\nStandardError=append:/내 상태/50%%/service.log\n');
});

test("a launch agent keeps any path as it is, and starts in the user's session", () => {
  const { text, start, file } = definitionOn('darwin');
  expect(text(program)).toContain('<string>/내 가게/R&#38;D "50%" $HOME\\&#60;x&#62;</string>');
  expect(text(program)).toContain('<key>PATH</key><string>/a b:/bin</string>');
  expect(text(program)).toContain(`<key>StandardErrorPath</key><string>${program.log}</string>`);
  expect(start).toEqual([['launchctl', 'bootstrap', 'gui/501', file]]);
});

test.each(['linux', 'darwin'] as const)('on %s a path cannot add lines to the file', (platform) => {
  expect(() => definitionOn(platform).text({ ...program, command: ['/a\nExecStart=b'] })).toThrow(
    'control character',
  );
});

test('on Windows the user is told what to do instead', () => {
  expect(() => definitionOn('win32')).toThrow('Task Scheduler');
});
