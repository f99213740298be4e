import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { inRepository } from './command.js';

export const GABLE = inRepository('bin/gable.mjs');

function startNode(cwd, args, more) {
  const { NODE_ENV: _, ...env } = process.env;
  const child = spawn(process.execPath, args, { cwd, env: { ...env, NO_COLOR: '1', ...more } });
  const ended = once(child, 'close').then(([code]) => code);
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (text) => {
      printed[stream] += text;
    });
  }
  /** Resolves to the exit status. */
  function stop(signal = 'SIGKILL') {
    child.kill(signal);
    return ended;
  }
  onTestFinished(() => stop());
  return { child, printed, ended, stop };
}

/** Runs Node with these arguments, and resolves once it has printed its address. It ends with the test. */
export async function startServing(cwd, args, env) {
  const started = startNode(cwd, args, env);
  const url = await new Promise((resolve, reject) => {
    started.child.stdout.on('data', () => {
      const [address] = /http:\/\/\S+\//.exec(started.printed.stdout) ?? [];
      if (address) resolve(address);
    });
    void started.ended.then(() => reject(new Error(`The server has ended. ${started.printed.stderr}`)));
  });
  const health = async () => (await fetch(new URL('health', url))).json();
  return { ...started, url, port: new URL(url).port, health };
}

/** `gable serve`, on a port of the system's choice unless the flags name one. */
export const gableServe = (cwd, flags = [], env = {}) =>
  startServing(cwd, [GABLE, 'serve', '--port', '0', ...flags], env);

/** `gable run --join`. It gives what runs commands in turn, and resolves to the last one's answer. */
export function gablePlayer(cwd, url, ...flags) {
  const { child, printed, stop } = startNode(cwd, [GABLE, 'run', '-', '--join', url, ...flags]);
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  child.stdin.on('error', () => {});
  async function run(...lines) {
    let answer;
    for (const line of lines) {
      child.stdin.write(`${line}\n`);
      const { value, done } = await answers.next();
      if (done) throw new Error(`The player has ended. ${printed.stderr}`);
      answer = JSON.parse(value);
      if ('error' in answer) throw new Error(answer.error);
    }
    return answer.ok;
  }
  return Object.assign(run, { stop, printed });
}

/** What `dial` and `createWorld` take, for someone new. */
export async function callerOf(server, more = {}) {
  const { build } = await server.health();
  return { server: server.url, world: 'main', name: 'Ada', token: randomUUID(), build, ...more };
}
