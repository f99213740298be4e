import { play } from './headless.js';

export const over = (x, z) => `aim ${x + 0.5} 40 ${z + 0.5} 0 -1 0`;
export const click = (x, z) => [over(x, z), 'press use', 'editor'];
export const drag = (...spots) => [
  over(...spots[0]),
  'hold use',
  ...spots.slice(1).flatMap((spot) => [over(...spot), 'tick 0']),
  'release use',
  'editor',
];
export const shifted = (lines) => ['hold editor.shift', ...lines, 'release editor.shift'];

/** A headless game that has run these commands. Each helper runs any commands that it is given, and then looks. */
export async function editing(...lines) {
  const game = await play();
  await game.run(...lines);
  const all = async (...more) => (await game.run(...more, 'voxels all')).map((cell) => cell.join(' ')).sort();
  const above = async (...more) =>
    (await all(...more))
      .map((cell) => cell.split(' ').slice(0, 3))
      .filter(([, y]) => y > 0)
      .map(String);
  return {
    ...game,
    all,
    above,
    count: async (...more) => (await game.run(...more, 'voxels')).count,
    async blockAt(cell) {
      const index = await game.context.voxels.get(cell);
      return game.context.voxels.palette[index].name;
    },
    /** Gives a cell data of the script plugin, and resolves to its entity. */
    note: (cell, text) =>
      game.inWorker(
        (ctx, given, { Note }) => {
          const entity = ctx.cells.entityOf(given.cell);
          ctx.store(Note).add(entity, { text: given.text });
          return entity;
        },
        { cell, text },
      ),
    /** The script plugin's data, as that plugin finds it by its cells. */
    async notes(...more) {
      await game.run(...more, 'editor');
      return game.inWorker((ctx, _, { Note, core }) => {
        const notes = ctx
          .store(core.Cell)
          .all()
          .map((entity) => {
            const { x, y, z } = ctx.store(core.Cell).get(entity);
            return `${x},${y},${z} ${ctx.store(Note).get(ctx.cells.find([x, y, z]))?.text}`;
          });
        return notes.sort();
      });
    },
  };
}
