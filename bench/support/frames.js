/** Lets a page run for a block of frames, with one edit in each if there are cells. Returns the mean script time of a frame. */
export const playFrames = (page, count, cells = [], brick) =>
  page.evaluate(
    async ([frames, list, block]) => {
      const { meter, side } = window;
      meter.hold(false);
      await meter.frames(10);
      performance.mark('from');
      const times = await meter.frames(frames, list.length > 0 ? (frame) => side.edit(list[frame], block) : undefined);
      performance.mark('to');
      const read = await side.read(list);
      meter.hold(true);
      if (read.some((found) => found !== block)) throw new Error('An edit was not made.');
      return times.reduce((sum, time) => sum + time) / frames;
    },
    [count, cells, brick],
  );

/**
 * Runs in the page, where there is no GPU. Every draw call is still made, but for no triangles. Otherwise a frame would
 * take most of a second, and the renderer would take the cores from the script that is being timed.
 */
export function drawNoTriangles() {
  const context = WebGL2RenderingContext.prototype;
  const { drawArrays, drawArraysInstanced, drawElementsInstanced, getExtension } = context;
  context.drawArrays = function (mode, first) {
    drawArrays.call(this, mode, first, 0);
  };
  context.drawArraysInstanced = function (mode, first, count) {
    drawArraysInstanced.call(this, mode, first, count, 0);
  };
  context.drawElementsInstanced = function (mode, count, type, offset) {
    drawElementsInstanced.call(this, mode, count, type, offset, 0);
  };
  context.getExtension = function (name) {
    const extension = getExtension.call(this, name);
    if (name !== 'WEBGL_multi_draw') return extension;
    return {
      multiDrawArraysWEBGL: (mode, firsts, firstsAt, counts, countsAt) =>
        extension.multiDrawArraysWEBGL(mode, firsts, firstsAt, counts, countsAt, 0),
    };
  };
}
