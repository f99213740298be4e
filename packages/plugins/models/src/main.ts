import { arg, defineMain } from '@gable/core';
import { useRender } from '@gable/render';
import { Animators } from './animators.ts';
import { Attachments } from './attachments.ts';
import contract, { Attachment, Model } from './contract.ts';
import { checkGesture } from './gestures.ts';
import { Library } from './library.ts';
import { showProps, sourceOf } from './props.ts';
import { StandIns } from './stand-ins.ts';

const PREPARING = 'Preparing models';

export default defineMain(contract, (ctx) => {
  const render = useRender(ctx);
  const library = new Library(ctx);
  const standIns = new StandIns(ctx.entities);
  const animators = render && new Animators(ctx, library, standIns);
  const load = async (source: string) => (await library.load(source)).info;
  ctx.provide(() => ({
    store: ctx.store(Model),
    attachments: ctx.store(Attachment),
    load,
    playOnce(entity, clip, options) {
      const request = checkGesture(entity, clip, options);
      animators?.playOnce(request);
    },
    drawAs: (entity, standIn) => standIns.set(entity, standIn),
    picture: (source) => library.picture(source),
    sourceOf: (name) => sourceOf(ctx.options.props, name),
  }));
  ctx.command('model', {
    help: 'Loads a model, and gives its clips, its bones and its number of triangles.',
    args: [arg.text('FILE')],
    run: load,
  });
  ctx.command('prop', {
    help: 'Adds a prop marker, turned by degrees.',
    args: [arg.text('NAME'), arg.vector('X Y Z'), arg.optional(arg.number('YAW'))],
    run(name, position, yaw) {
      const marker = { kind: 'prop', name, position };
      const turned = yaw ? { ...marker, data: { yaw } } : marker;
      return ctx.map.setMarkers([...ctx.map.markers, turned]);
    },
  });
  if (!render || !animators) return;

  const attachments = new Attachments(ctx, library, animators, standIns);
  ctx.ports.playOnce.on((request) => animators.playOnce(request));
  // This phase comes after every plugin has moved its entities, and before anything is drawn.
  ctx.system('send', ({ dt }) => {
    animators.advance(dt);
    attachments.follow();
  });
  showProps(ctx);
  const models = ctx.store(Model);
  render.replaces((entity) => models.has(entity), [Model]);

  let isRunning = true;
  ctx.onDispose(() => {
    isRunning = false;
  });
  const startDrawing = async () => {
    ctx.progress(PREPARING, 0);
    const { drawModels } = await import('./late.ts');
    if (!isRunning) return;
    drawModels(ctx, render, library, animators, attachments);
    ctx.progress(PREPARING, 1);
  };
  ctx.shown.then(ctx.guard('loading', startDrawing)).catch(() => {});
});
