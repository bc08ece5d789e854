import { Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectionOver } from '../../../src/core/office/client/connection';

test('half a message leaves no timer that would keep the process alive', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const socket = new Socket();
  connectionOver(socket).listen();

  socket.emit('data', Buffer.from('Content-Length: 50\r\n\r\n{'));

  expect(vi.getTimerCount()).toBe(0);
});
