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
