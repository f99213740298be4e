import { defineMain } from '@gable/core';
import contract from './contract.ts';

/** How many unknown blocks a notice names. */
const MOST_NAMED = 30;

export default defineMain(contract, (ctx) => {
  function report(unknown: readonly string[]): void {
    const named = unknown.slice(0, MOST_NAMED).join(', ');
    const rest = unknown.length > MOST_NAMED ? ` and ${unknown.length - MOST_NAMED} more` : '';
    const advice = 'The option schematic.blocks can give them blocks of your own.';
    ctx.notify({ level: 'warning', text: `These blocks are not known, and are grey: ${named}${rest}. ${advice}` });
  }

  async function read(bytes: Uint8Array) {
    const { readSchematic } = await import('./read.ts');
    return readSchematic(bytes, { own: ctx.options.blocks, palette: ctx.voxels.palette, report });
  }

  ctx.map.addImporter({ ending: '.schem', read });
  ctx.map.addImporter({ ending: '.litematic', read });
});
