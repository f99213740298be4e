// Writes the game's textures, models and sounds into public/, and the other players' models into outfits/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { PLAYER_COLOURS } from '@gable/plugin-online';
import { MODELS, friend } from './models.mjs';
import { SOUNDS } from './sounds.mjs';
import { TEXTURES, pngOf } from './textures.mjs';

function write(path, bytes, folder = 'public') {
  const file = new URL(`../${folder}/${path}`, import.meta.url);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, bytes);
}

for (const [name, texel] of Object.entries(TEXTURES)) write(`textures/${name}.png`, pngOf(texel));
for (const [name, make] of Object.entries(MODELS)) write(`models/${name}`, await make());
for (const [name, make] of Object.entries(SOUNDS)) write(`sounds/${name}.wav`, make());
// The host has the first colour, and the hero's own model.
for (const [number, colour] of PLAYER_COLOURS.entries()) {
  if (number > 0) write(`hero-${number}.glb`, await friend(colour), 'outfits');
}
