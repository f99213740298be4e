import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';

/** Starts a command that serves something until the test ends, and resolves to the address that it prints. */
export function serving(program, args, cwd, env = { ...process.env, NODE_ENV: undefined }) {
  const child = spawn(program, args, { cwd, env, detached: true });
  onTestFinished(() => process.kill(-Number(child.pid)));
  let printed = '';
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => {
      printed += text;
    });
    child.stdout.on('data', (text) => {
      printed += text;
      const [url] = /http:\/\/localhost:\d+\//.exec(stripVTControlCharacters(printed)) ?? [];
      if (url) resolve(url);
    });
    child.on('exit', () => reject(new Error(`The server ended: ${printed}`)));
  });
}
