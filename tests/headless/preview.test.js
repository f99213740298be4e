import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { inRepository, projectWith } from '../support/command.js';

async function addressPrintedBy(child) {
  let output = '';
  for await (const text of child.stdout.iterator({ destroyOnReturn: false })) {
    output += stripVTControlCharacters(String(text));
    const address = /http:\S+\//.exec(output);
    if (address) return address[0];
  }
  throw new Error(`It printed no address: ${output}`);
}

test('a build is served on the address that --host names', async () => {
  const cwd = projectWith({ 'gable.config.ts': 'export default { plugins: [] };', 'dist/index.html': 'Built' });
  const child = spawn(process.execPath, [inRepository('bin/gable.mjs'), 'preview', '--host', '127.0.0.1'], { cwd });
  onTestFinished(() => void child.kill());
  const address = await addressPrintedBy(child);
  expect(new URL(address).hostname).toBe('127.0.0.1');
  const response = await fetch(address);
  expect(await response.text()).toBe('Built');
});
