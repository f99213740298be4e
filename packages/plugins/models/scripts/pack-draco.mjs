/**
 * Writes Draco's decoder as one ES module with its wasm inside. As published it is CommonJS that looks for the wasm
 * beside itself, which works neither in a bundle for Node nor under a page's sub-path.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const read = (name) => readFileSync(require.resolve(`draco3dgltf/${name}`));
const { version } = require('draco3dgltf/package.json');

const source = `/*! Draco ${version}. Copyright The Draco Authors. Licensed under the Apache License, Version 2.0. */
// With these names hidden, the decoder does not take itself to be in Node or in a CommonJS module.
let process, require, module, exports, define, __dirname, __filename;
${read('draco_decoder_gltf_nodejs.js').toString()}
const wasm = '${read('draco_decoder_gltf.wasm').toString('base64')}';
export function createDecoder() {
  return DracoDecoderModule({ wasmBinary: Uint8Array.from(atob(wasm), (letter) => letter.charCodeAt(0)) });
}
`;
writeFileSync(new URL('../dist/gltf/draco.js', import.meta.url), source);
