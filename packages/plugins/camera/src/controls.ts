import type { MainContext } from '@gable/core';
import type contract from './contract.ts';

export function addControls(ctx: MainContext<typeof contract>) {
  const { input, options } = ctx;
  const contexts = ['play', 'edit'];
  const button = (name: string, label: string, bindings: string[], where = contexts) =>
    input.button(`camera.${name}`, { label, bindings, contexts: where });

  const extra = (...bindings: string[]) => (options.extraBindings ? bindings : []);

  button('view', 'Isometric view', ['v']).onPress(() => {
    const view = options.view === 'isometric' && !ctx.view.firstPerson ? 'perspective' : 'isometric';
    ctx.plugins.setOptions(ctx.id, { view, firstPerson: options.firstPerson && !ctx.view.firstPerson });
  });
  button('firstPerson', 'First person', extra('F2', 'PadRS'), ['play']).onPress(() =>
    ctx.plugins.setOptions(ctx.id, { firstPerson: !options.firstPerson }),
  );
  return {
    turning: button('turn', 'Turn the camera', ['Mouse2Drag', 'TouchDrag']),
    panning: button('pan', 'Pan', ['Mouse1Drag', 'TouchPan']),
    left: button('left', 'Turn left', ['KeyQ'], ['play']),
    right: button('right', 'Turn right', ['KeyE'], ['play']),
    look: input.axis('camera.look', {
      label: 'Look',
      left: ['PadRightStickLeft'],
      right: ['PadRightStickRight'],
      up: ['PadRightStickUp'],
      down: ['PadRightStickDown'],
      contexts,
    }),
    stick: input.axis('camera.move', {
      label: 'Move',
      left: ['KeyA', 'PadLeftStickLeft', 'TouchLeft'],
      right: ['KeyD', 'PadLeftStickRight', 'TouchRight'],
      up: ['KeyW', 'PadLeftStickUp', 'TouchUp'],
      down: ['KeyS', 'PadLeftStickDown', 'TouchDown'],
      contexts: ['edit'],
    }),
    rise: button('rise', 'Rise', ['KeyE', 'PadA'], ['edit']),
    sink: button('sink', 'Sink', ['KeyQ', 'PadB'], ['edit']),
    zoomIn: button('closer', 'Zoom in', extra('=', '+'), ['play']),
    zoomOut: button('further', 'Zoom out', extra('-'), ['play']),
  };
}
