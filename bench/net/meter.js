// Lets the benchmark read a server's process from outside, in the same way for ours and the peer.
import { subscribe } from 'node:diagnostics_channel';

const sockets = [];
subscribe('net.server.socket', ({ socket }) => sockets.push(socket));

function reading() {
  const { user, system } = process.cpuUsage();
  const bytes = sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0);
  return { seconds: performance.now() / 1000, cpu: (user + system) / 1000, bytes };
}

/** Tells the benchmark where the server is, and answers each of its messages with a reading. The process ends with it. */
export function announce(address) {
  process.on('message', () => process.send(reading()));
  process.on('disconnect', () => process.exit(0));
  process.send(address);
}
