/** Planted plugins whose faults show in other plugins, and sound ones beside plugins that warn anyway. */
import { readFileSync } from 'node:fs';
import { inRepository } from './command.js';

const MODELS = "import models, { Attachment, Model } from '@gable/plugin-models';";
const AUDIO = "import audio from '@gable/plugin-audio';";
const WITH_MODELS = {
  exported: MODELS,
  above: MODELS,
  aboveMain: MODELS,
  contract: "requires: [models], assets: '../../shipped'",
};
const SHOW = `function show(source) {
  const entity = ctx.physics.spawn({ ...ball(0), kind: 'fixed' });
  ctx.store(Model).add(entity, { source });
  return entity;
}`;

/** A model that names a picture, which is not there. */
function modelWithoutItsTexture() {
  const corners = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer);
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'paint.png' }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] },
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC2' },
    ],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [
      { byteLength: corners.length, uri: `data:application/octet-stream;base64,${corners.toString('base64')}` },
    ],
  });
}

export const shippedFiles = () => ({
  'shipped/bell.glb': readFileSync(inRepository('examples/src/bell/assets/bell.glb')),
  'shipped/bare.gltf': modelWithoutItsTexture(),
});

export const FAULTY_IN_COMPANY = {
  misspelt: {
    ...WITH_MODELS,
    check: 'plays',
    cause: 'missing asset',
    worker: SHOW,
    onPress: "show(contract.asset('blel.glb')); // here",
  },
  squatter: { check: 'plays', cause: 'control clash', main: "ctx.input.button('squat', { bindings: ['KeyJ'] });" },
  hatter: {
    check: 'switches',
    cause: 'spawn after setup',
    also: ['saves'],
    worker: `let hat;
      ctx.system('simulate', () => {
        hat ??= ctx.entities.create(); // here
      });`,
  },
};

export const SOUND_IN_COMPANY = {
  neighbour: { main: "ctx.input.button('wave', { bindings: ['KeyK'] });" },
  // It spawns on its first tick too, but remembers that.
  milliner: {
    worker: `const hat = ctx.saved({ version: 1, initial: 0 });
      ctx.system('simulate', () => {
        if (!ctx.entities.exists(hat.value)) hat.set(ctx.entities.create());
      });`,
  },
};

/** These are tried on a page. `sloppy` has no main half, and `guest` has no fault. */
const WARNED_OF = {
  sloppy: {
    ...WITH_MODELS,
    exported: MODELS + AUDIO,
    above: MODELS + AUDIO,
    contract: "requires: [models, audio], assets: '../../shipped'",
    worker: `${SHOW}
      ctx.voxels.define({ name: 'tile', colour: '#ffffff', textures: { side: 'tile.png' } });
      const state = ctx.saved({ version: 1, initial: 0 });
      ctx.system('simulate', (tick) => {
        if (!ctx.entities.exists(state.value)) {
          state.set(show(contract.asset('bell.glb')));
          show('nowhere.glb');
          show(contract.asset('bare.gltf'));
          const hat = ctx.entities.create();
          ctx.store(Model).add(hat, { source: contract.asset('bell.glb') });
          ctx.store(Attachment).add(hat, { to: state.value, bone: 'Haed' });
        }
        if (tick % 20 !== 0) return;
        ctx.use(models).service.playOnce(state.value, 'chear');
        ctx.use(audio).service.play('dnig.wav');
      });`,
  },
  guest: {
    needs: ['shabby'],
    exported: MODELS,
    aboveMain: MODELS,
    contract: 'requires: [shabby, models]',
    main: `ctx.input.button('gasp').onPress(() => ctx.notify({ level: 'warning', text: 'You are out of air.' }));
      ctx.command('wear', { help: '', args: [arg.text('FILE')], run: ctx.use(models).service.load });`,
  },
};

/** `rival` is in the config, and nothing requires it. */
export const NEIGHBOURS = {
  ...WARNED_OF,
  rival: { main: "ctx.input.button('rival', { bindings: ['KeyJ'] });" },
  shabby: { ...WITH_MODELS, main: "ctx.use(models).service.load('lost.glb');" },
};
