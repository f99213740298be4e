// Writes the game's textures, models and sounds into public/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { MODELS } from './models.mjs';
import { SOUNDS } from './sounds.mjs';
import { TEXTURES, pngOf } from './textures.mjs';

function write(path, bytes) {
  const file = new URL(`../public/${path}`, import.meta.url);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, bytes);
}

for (const [name, texel] of Object.entries(TEXTURES)) write(`textures/${name}.png`, pngOf(texel));
for (const [name, make] of Object.entries(MODELS)) write(`models/${name}`, await make());
for (const [name, make] of Object.entries(SOUNDS)) write(`sounds/${name}.wav`, make());
