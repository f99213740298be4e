import { start } from 'virtual:gable';

let game;
let world;

window.side = {
  prepare(given) {
    world = given;
  },
  start() {
    game = start(document.querySelector('canvas'), { map: world.map });
    return game.ready;
  },
  /** Leaves the title screen, and looks as the peer does. */
  async play() {
    const { yaw, pitch, distance, feet } = world.view;
    await game.run(`teleport ${feet.join(' ')}`);
    while (game.context.input.context !== 'play') await game.drawn();
    await game.run(`camera ${(yaw * 180) / Math.PI} ${(pitch * 180) / Math.PI} ${distance}`);
  },
  edit: (cell, block) => void game.context.voxels.edit({ cell, block }),
  read: (cells) => Promise.all(cells.map(game.context.voxels.get)),
  quads: () => game.context.profile.counters['terrain.quads'],
};
