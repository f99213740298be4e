// The smallest noa game that shows the benchmark's world: a player, a following camera, and coloured blocks.
import './globals.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder';
import Box from 'aabb-3d';
import { Engine } from 'noa-engine';

// noa wants a fork of this class, which is on no registry.
Box.prototype.setPosition = function (base) {
  for (let axis = 0; axis < 3; axis++) {
    this.base[axis] = base[axis];
    this.max[axis] = base[axis] + this.vec[axis];
  }
};

let noa;
let world;
const queued = () =>
  ['ToRequest', 'Pending', 'ToMesh', 'ToMeshFirst'].some((queue) => !noa.world[`_chunks${queue}`].isEmpty());
const nextFrame = () => new Promise(requestAnimationFrame);

window.side = {
  /** noa has no map format, so it gets its cells unpacked and in memory before the clock starts. */
  async prepare(given) {
    world = { ...given, cells: new Uint16Array(await (await fetch(given.cells)).arrayBuffer()) };
  },

  async start() {
    const { chunks, colours, cells, view } = world;
    noa = new Engine({
      silent: true,
      silentBabylon: true,
      chunkSize: 32,
      manuallyControlChunkLoading: true,
      playerStart: view.feet,
      initialZoom: view.distance,
    });
    colours.forEach((color, index) => {
      noa.registry.registerMaterial(String(index), { color });
      noa.registry.registerBlock(index + 1, { material: String(index) });
    });
    const places = new Map(chunks.map((coords, index) => [coords.join(), index * 32 ** 3]));
    noa.world.on('worldDataNeeded', (id, voxels, ...corner) => {
      const first = places.get(
        corner
          .slice(0, 3)
          .map((part) => part / 32)
          .join(),
      );
      voxels.data.set(cells.subarray(first, first + 32 ** 3));
      noa.world.setChunkData(id, voxels);
    });
    for (const coords of chunks) noa.world.manuallyLoadChunk(...coords.map((part) => part * 32));

    const mesh = CreateBox('player', { width: 0.6, height: 1.8, depth: 0.6 }, noa.rendering.getScene());
    noa.entities.addComponent(noa.playerEntity, noa.entities.names.mesh, { mesh, offset: [0, 0.9, 0] });
    const body = noa.entities.getPhysicsBody(noa.playerEntity);
    const { gravityMultiplier } = body;
    body.gravityMultiplier = 0;
    Object.assign(noa.camera, { heading: view.yaw + Math.PI, pitch: -view.pitch });
    noa.rendering.camera.fov = view.fov;

    // Left to itself, noa spreads this over several seconds.
    do {
      for (const until = performance.now() + 12; queued() && performance.now() < until;) noa.world.tick();
      await nextFrame();
    } while (queued());
    body.gravityMultiplier = gravityMultiplier;
  },

  edit: (cell, block) => noa.setBlock(block, ...cell),
  async read(cells) {
    while (queued()) await nextFrame();
    return cells.map((cell) => noa.getBlock(...cell));
  },
  quads: () => noa.rendering.getScene().meshes.reduce((sum, mesh) => sum + mesh.getTotalVertices() / 4, 0),
};
