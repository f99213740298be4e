/**
 * Writes Draco's decoder as one ES module with its wasm inside. As published it is CommonJS that looks for the wasm
 * beside itself, which works neither in a bundle for Node nor under a page's sub-path.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const read = (name) => readFileSync(require.resolve(`draco3dgltf/${name}`));
const { version } = require('draco3dgltf/package.json');
// Where it finds a process, the decoder takes itself to be a CommonJS module in Node, and calls `require`.
const decoder = read('draco_decoder_gltf_nodejs.js').toString().replaceAll('globalThis.process', 'undefined');

const source = `/*! Draco ${version}. Copyright The Draco Authors. Licensed under the Apache License, Version 2.0. */
// With these names hidden, a bundler does not take the decoder for CommonJS either.
let require, module, exports, define;
${decoder}
const wasm = '${read('draco_decoder_gltf.wasm').toString('base64')}';
export function createDecoder() {
  return DracoDecoderModule({ wasmBinary: Uint8Array.from(atob(wasm), (letter) => letter.charCodeAt(0)) });
}
`;
writeFileSync(new URL('../dist/gltf/draco.js', import.meta.url), source);
