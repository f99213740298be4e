import { type BlockDefinition, check, definePlugin, option } from '@gable/core';

/** By Minecraft's name for a block: the name of one of the game's blocks, such as `air`, or a new block. */
export type OwnBlocks = Readonly<Record<string, string | BlockDefinition>>;

function checkOwnBlocks(name: string, value: unknown): OwnBlocks {
  const given = check.record(name, value);
  for (const [key, block] of Object.entries(given)) {
    if (typeof block !== 'string')
      check.text(`${name}: the name for "${key}"`, check.record(`${name}: "${key}"`, block).name);
  }
  return given as OwnBlocks;
}

/** Opens Minecraft builds, from `.schem` and `.litematic` files, as maps or as stamps in the editor. */
export default definePlugin({
  id: 'schematic',
  source: import.meta.url,
  options: {
    /** What Minecraft's blocks become, by their names. These entries come before the plugin's own table. */
    blocks: option.custom<OwnBlocks>({}, checkOwnBlocks),
  },
});
