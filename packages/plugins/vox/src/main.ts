import { arg, defineMain } from '@gable/core';
import contract from './contract.ts';
import { readVox } from './read.ts';
import { writeVox } from './write.ts';

export default defineMain(contract, (ctx) => {
  ctx.map.addFormat({
    ending: '.vox',
    read: (bytes, { shrink }) => readVox(bytes, shrink as number | undefined),
    write: writeVox,
  });
  ctx.command('import', {
    help: 'Plays a .vox file, with the player on open ground. It is made SHRINK times smaller, by default 1.',
    args: [arg.text('FILE'), arg.optional(arg.integer('SHRINK', { min: 1, max: 256 }))],
    run: async (name, shrink = 1) =>
      ctx.map.open(await ctx.map.decode(name, await ctx.files.read(name), { shrink }), { play: true }),
  });
});
