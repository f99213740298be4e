import models, { Attachment, Model } from '@gable/plugin-models';
import { describe, expect, test } from 'vitest';
import { arm, exported } from '../support/gltf-files.js';
import { KINDS, linkedBall } from '../support/gltf-kinds.js';
import { play } from '../support/headless.js';

/** A game whose disk has only the files in `contents`, which may be added to. */
async function playWithDisk(contents) {
  async function read(name) {
    if (!contents.has(name)) throw new Error(`Cannot read "${name}".`);
    return contents.get(name);
  }
  const game = await play({ files: { read, write: async (name, bytes) => void contents.set(name, bytes) } });
  return { ...game, load: game.use('models').service.load };
}

describe('a headless game', () => {
  test('reads compressed models to the same shape as a plain one', async () => {
    const kinds = ['texture', 'EXT_meshopt_compression', 'KHR_meshopt_compression', 'KHR_draco_mesh_compression'];
    const contents = new Map();
    const { load, log } = await playWithDisk(contents);
    for (const kind of kinds) {
      contents.set(`${kind}.glb`, await KINDS[kind](true));
      const { problem, triangles, bounds } = await load(`${kind}.glb`);
      expect({ kind, problem, triangles }).toEqual({ kind, problem: null, triangles: 168 });
      for (const side of bounds.max) expect(side).toBeCloseTo(1.5, 2);
    }
    expect(log).toEqual([]);
  });

  test('finds the files that a model links to, however their addresses are written', async () => {
    const cases = [
      ['R%26D.png', 'R&D.png'],
      ['maps%2Fwood.png', 'maps/wood.png'],
      ['old%20oak.png', 'old oak.png'],
      ['old oak.png', 'old oak.png'],
      ['100%.png', '100%.png'],
      ['50%ff%.png', '50%ff%.png'],
      ['%C3%A9t%C3%A9%20%232.png', 'été #2.png'],
      ['really%20so.png', 'really%20so.png'],
      ['wood.png?v=2', 'wood.png'],
      ['maps\\wood.png', 'maps/wood.png'],
      ['maps%5Cwood.png', 'maps/wood.png'],
      ['C:\\Users\\Ann\\wood.png', 'wood.png'],
      ['file:///D:/work/maps/wood.png', 'maps/wood.png'],
      ['\\\\server\\share\\wood.png', 'wood.png'],
    ];
    const contents = new Map();
    const { load, log } = await playWithDisk(contents);
    for (const [index, [uri, path]] of cases.entries()) {
      const asBuffer = (name) => name.replace('.png', '.bin');
      const { model, buffer, image } = await linkedBall(asBuffer(uri), uri);
      contents.set(`C:/art/${index}/ball.gltf`, model);
      contents.set(`C:/art/${index}/${asBuffer(path)}`, buffer);
      contents.set(`C:/art/${index}/${path}`, image);
      expect((await load(`C:\\art\\${index}\\ball.gltf`)).problem, uri).toBeNull();
    }
    expect(log).toEqual([]);
  });

  test('opens a model without its image but not without its buffer, and names the file', async () => {
    const noImage = await linkedBall('ball.bin', 'gone.png');
    const noBuffer = await linkedBall('gone.bin', 'gone.png');
    const { load, log } = await playWithDisk(
      new Map([
        ['a.gltf', noImage.model],
        ['b.gltf', noBuffer.model],
        ['ball.bin', noImage.buffer],
      ]),
    );
    expect((await load('a.gltf')).problem).toBeNull();
    expect(log).toEqual([expect.stringContaining('without the image "gone.png"')]);
    expect((await load('b.gltf')).problem).toBe('Cannot read "gone.bin".');
  });

  test('leaves out the nodes that a source names, keeps them as bones, and warns of a wrong name', async () => {
    const { load, log } = await playWithDisk(new Map([['arm.glb', await exported(arm())]]));
    const whole = await load('arm.glb');
    const part = await load('arm.glb#without=mirrored, colum');
    expect(part.triangles).toBe(whole.triangles - 12);
    expect(part.bones).toEqual(whole.bones);
    expect(log).toEqual([expect.stringContaining('has no bone "colum". Did you mean "column"?')]);
  });

  test('lists bones, checks the arguments of playOnce on both threads, and saves an Attachment', async () => {
    const game = await playWithDisk(new Map([['arm.glb', await exported(arm())]]));
    expect((await game.load('arm.glb')).bones).toEqual(['base', 'elbow', 'hand', 'column', 'mirrored']);
    expect(() => game.use('models').service.playOnce(1, 'sway', { speed: 0 })).toThrow('speed');
    const misspelt = game.inWorker((ctx) => ctx.find('models').service.playOnce(1, 'sway', { bones: 'elbow' }));
    await expect(misspelt).rejects.toThrow('Did you mean "bone"?');

    function equip(ctx, model, attachment) {
      const holder = ctx.physics.spawn({ kind: 'fixed', shape: { type: 'ball', radius: 1 }, position: [0, 0, 0] });
      const tool = ctx.entities.create();
      ctx.store(model).add(tool, { source: 'tool.glb' });
      ctx.store(attachment).add(tool, { to: holder, bone: 'hand', y: 0.5 });
      return { holder, tool };
    }
    const { holder, tool } = await game.inHalfOf(models, equip, Model, Attachment);
    await game.run('save kept.gable', 'new', 'load kept.gable');
    const attachments = game.context.store(Attachment);
    expect(attachments.all()).toEqual([tool]);
    expect(attachments.get(tool)).toMatchObject({ to: holder, bone: 'hand', y: 0.5 });
    expect(game.context.entities.exists(holder)).toBe(true);
  });
});
