import { arg, defineMain } from '@gable/core';
import { useRender } from '@gable/render';
import contract, { Model } from './contract.ts';
import { drawModels } from './draw.ts';
import { Library } from './library.ts';
import { showProps, sourceOf } from './props.ts';

export default defineMain(contract, (ctx) => {
  const library = new Library(ctx);
  const load = async (source: string) => (await library.load(source)).info;
  ctx.provide(() => ({
    store: ctx.store(Model),
    load,
    picture: (source) => library.picture(source),
    sourceOf: (name) => sourceOf(ctx.options.props, name),
  }));
  ctx.command('model', {
    help: 'Loads a model, and gives its clips and its number of triangles.',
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
  const render = useRender(ctx);
  if (!render) return;
  showProps(ctx);
  drawModels(ctx, render, library);
});
